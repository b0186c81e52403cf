"""Making every projection anew, a few matches at a time, while the service goes on."""

from collections import ChainMap
from collections.abc import Callable

from msgspec import DecodeError

from events.store.database import Connection, Database
from events.store.expired import UNDECIDED, read_dropped
from events.store.faults import Fault
from events.store.lines import unreadable
from events.store.matches import StoredMatch, lock_matches
from events.store.selection import Selection, pages_of
from events.store.stream_tables import StreamTable
from projections.declared import declared
from projections.expiry import remains
from projections.fair_play.collusion.tallies import TALLIES
from projections.ledger.book import Book, read_books
from projections.ledger.tables import ENTRIES, UNITS, entry_rows, unit_rows
from projections.ledger.top_winners import TOP_WINNERS, read_totals, top_winner_rows
from projections.matches.audit import DEALS, FINDINGS, SUMMARIES, play_for_audit, write_audits
from projections.replay.stored import read_records, replay_of, start_of
from workers.jobs.tally import rebuild_tallies
from workers.ledger.account_upkeep import player_spans, rebuild_accounts
from workers.ledger.accounts import lock_sittings

MATCH_TABLES = (SUMMARIES, DEALS, FINDINGS, UNITS, ENTRIES, TOP_WINNERS)
MATCHES_PER_STEP = 100


def rebuild(database: Database, progress: Callable[[int], None]) -> list[Fault]:
    """Each step swaps its rows in one transaction, under the workers' own locks, so no reader sees a hole.

    It records no decision, so it moves no balance. Gives the matches that could not be replayed.
    """
    faults = []
    for matches in pages_of(database, Selection(), MATCHES_PER_STEP):
        with database.transaction() as connection:
            found = _rebuild_matches(connection, matches)
        named = {fault.match for fault in found}
        faults += found + [fault for fault in rebuild_tallies(database, matches) if fault.match not in named]
        progress(len(matches))
    with database.connection() as connection:
        for rows in (*MATCH_TABLES, TALLIES):
            connection.execute(
                f"DELETE FROM {rows.table} WHERE NOT EXISTS (SELECT FROM matches WHERE no = match_no)"
            )
    for table in declared(StreamTable):
        for stream in table.streams(database):
            with database.transaction() as connection:
                table.refresh(connection, stream)
    for span in player_spans(database):
        with database.transaction() as connection:
            rebuild_accounts(connection, span)
    return faults


def _rebuild_matches(connection: Connection, matches: list[StoredMatch]) -> list[Fault]:
    numbers = [match.no for match in matches]
    # Ahead of the locks, since this may wait for the archive.
    unread = unreadable(connection, numbers)
    lock_matches(connection, numbers)
    expired = read_dropped(connection, numbers)
    readable = (match for match in matches if match.no not in expired and match.no not in unread)
    records = read_records(connection, {match.no: start_of(match) for match in readable})
    audits, faults = [], []
    for match in matches:
        if dropped := expired.get(match.no):
            audits.append(remains.audit_rows(match, dropped))
            continue
        if match.no in expired:
            faults.append(Fault("unreplayable", UNDECIDED, match.match))
            continue
        if refusal := unread.get(match.no):
            kind = refusal.facts.get("cause", "unreplayable")
            faults.append(Fault(kind, f"its events can't be read: {refusal}", match.match))
            continue
        try:
            audits.append(play_for_audit(match, replay_of(records.pop(match.no), start_of(match))))
        except Exception as error:
            faults.append(Fault("unreplayable", f"it can't be replayed: {error!r}", match.match))
    write_audits(connection, audits)
    books = _sound_books(connection, matches, faults)
    for table, rows_of in (UNITS, unit_rows), (ENTRIES, entry_rows):
        table.delete(connection, books)
        table.insert(connection, [row for book in books.values() for row in rows_of(book)])
    lock_sittings(connection, matches)
    together = read_totals(connection, numbers)
    TOP_WINNERS.delete(connection, together)
    TOP_WINNERS.insert(connection, list(top_winner_rows(together.values())))
    return faults


def _sound_books(connection: Connection, matches: list[StoredMatch], faults: list[Fault]) -> dict[int, Book]:
    """A match whose decisions were damaged keeps the rows that it has, and stops no other's rebuild."""
    try:
        return read_books(connection, matches)
    except (DecodeError, UnicodeError, KeyError) as error:
        if len(matches) > 1:
            return dict(ChainMap(*(_sound_books(connection, [match], faults) for match in matches)))
        faults.append(Fault("unreplayable", f"its decisions can't be folded: {error!r}", matches[0].match))
        return {}
