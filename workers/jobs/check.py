"""Proof that the ledger balances, that projections equal a fresh fold, and that every match is scored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator
from typing import Any

import psycopg
from msgspec import DecodeError

from events.refusals import Gone
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.expired import read_dropped
from events.store.faults import Fault
from events.store.lines import unreadable
from events.store.matches import StoredMatch
from events.store.rows import MatchRows, Row, rows_differ
from events.store.selection import Selection, pages_of
from events.store.stream_tables import StreamTable
from projections.declared import declared
from projections.expiry import remains
from projections.fair_play.collusion.tallies import TALLIES
from projections.games import game_named
from projections.ledger.book import read_books
from projections.ledger.first_scoring import news_for
from projections.ledger.tables import ENTRIES, UNITS, entry_rows, unit_rows
from projections.ledger.top_winners import TOP_WINNERS, read_totals, top_winner_rows
from projections.matches.audit import DEALS, FINDINGS, SUMMARIES, AuditRows, play_for_audit
from projections.replay.stored import read_records, replay_of, start_of
from workers.jobs.rebuild import MATCH_TABLES, MATCHES_PER_STEP
from workers.jobs.tally import check_tallies
from workers.ledger.account_upkeep import Span, player_spans, stale_accounts

REMEDY = "`paipu rebuild` makes it anew"


def check_projections(database: Database, progress: Callable[[int], Any] | None = None) -> Iterator[Fault]:
    """Safe beside live writes: each step reads one snapshot. `progress` hears of matches newly checked."""
    unchecked: Counter[str] = Counter()
    for matches in pages_of(database, Selection(), MATCHES_PER_STEP):
        with database.snapshot() as connection:
            unread = unreadable(connection, (match.no for match in matches))
            faults = [*_unbalanced(connection, matches), *_check_matches(connection, matches, unread)]
            named = {fault.match for fault in faults}
            lost = {no for no, refusal in unread.items() if not isinstance(refusal, Gone)}
            faults += check_tallies(
                connection, [m for m in matches if m.match not in named and m.no not in lost]
            )
        yield from faults
        unchecked.update(why.trouble.cause for why in unread.values() if isinstance(why, ArchiveTrouble))
        if progress:
            progress(len(matches))
    # The seal's check names each, but the archive may have failed only since.
    for cause, count in unchecked.items():
        yield Fault(cause, f"audits and tallies are not checked for {count:,} of the archived matches")
    for span in player_spans(database):
        with database.connection() as connection:
            faults = list(_check_accounts(connection, span))
        yield from faults
    with database.connection() as connection:
        faults = list(_orphans(connection))
    yield from faults
    yield from _check_stream_tables(database)


def _unbalanced(connection: Connection, matches: list[StoredMatch]) -> Iterator[Fault]:
    query = """
        SELECT match_no, seq, kind, sum(points) FROM entries WHERE match_no = ANY(%s::bigint[])
        GROUP BY match_no, seq, decision, kind HAVING sum(points) <> 0
    """
    names = {match.no: match.match for match in matches}
    for no, seq, kind, total in connection.execute(query, [list(names)]):
        yield Fault("unbalanced", f"the {kind} transaction of seq {seq} sums to {total}, not zero", names[no])


def _check_matches(
    connection: Connection, matches: list[StoredMatch], unread: Container[int]
) -> Iterator[Fault]:
    query = """
        SELECT match_no, error,
               match_no IN (SELECT match_no FROM work WHERE match_no = ANY(%(numbers)s::bigint[]))
        FROM progress WHERE match_no = ANY(%(numbers)s::bigint[])
    """
    numbers = [match.no for match in matches]
    states = {no: (error, queued) for no, error, queued in connection.execute(query, {"numbers": numbers})}
    expired = read_dropped(connection, numbers)
    records = read_records(connection, {m.no: start_of(m) for m in matches if m.no not in unread})
    stored: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for table in MATCH_TABLES:
        for row in table.read(connection, numbers):
            stored[table.table, row[0]].append(row)
    top_winners = list(top_winner_rows(read_totals(connection, numbers).values()))
    for match in matches:
        error, queued = states.get(match.no, ("it has no row in the table `progress`", False))
        if error and not queued:
            yield Fault("unscored", f"it is set aside: {error}", match.match)
        try:
            book = read_books(connection, [match])[match.no]
            fresh = [(UNITS, list(unit_rows(book))), (ENTRIES, list(entry_rows(book)))]
            fresh.append((TOP_WINNERS, [row for row in top_winners if row[0] == match.no]))
            if dropped := expired.get(match.no):
                left = remains.audit_rows(match, dropped)
                fresh += [(SUMMARIES, [left.summary]), (DEALS, left.deals), (FINDINGS, left.findings)]
            # With work queued, its replay is rightly behind its events.
            elif match.no in records and not (error or queued):
                replay = replay_of(records[match.no], start_of(match))
                fresh += _audit_rows(match, play_for_audit(match, replay), stored[SUMMARIES.table, match.no])
                if news_for(book, replay):
                    yield Fault("unscored", "it has play that no scoring covers; retry it", match.match)
        except psycopg.Error:
            raise
        except Exception as failure:
            yield Fault("unreplayable", f"its events or decisions can't be folded: {failure!r}", match.match)
            continue
        yield from (
            _stale(table, match) for table, rows in fresh if rows_differ(rows, stored[table.table, match.no])
        )


def _audit_rows(
    match: StoredMatch, audit: AuditRows, summary: list[Row]
) -> list[tuple[MatchRows, list[Row]]]:
    """An audit made under older rules has bookmarks of another form, which nothing reads."""
    place = list(SUMMARIES.columns).index("rules_version")
    if summary and 0 < summary[0][place] < game_named(match.game).rules_version:
        as_then = (*audit.summary[:place], summary[0][place], *audit.summary[place + 1 :])
        return [(SUMMARIES, [as_then]), (FINDINGS, audit.findings)]
    return [(SUMMARIES, [audit.summary]), (DEALS, audit.deals), (FINDINGS, audit.findings)]


def _stale(table: MatchRows, match: StoredMatch) -> Fault:
    return Fault("projection", f"its rows in `{table.table}` differ from a fresh fold; {REMEDY}", match.match)


def _check_accounts(connection: Connection, span: Span) -> Iterator[Fault]:
    for player, room in stale_accounts(connection, span):
        yield Fault(
            "projection", f"the account of {player!r} in room {room!r} differs from its entries; {REMEDY}"
        )


def _orphans(connection: Connection) -> Iterator[Fault]:
    for rows in (*MATCH_TABLES, TALLIES):
        query = (
            f"SELECT count(*) FROM {rows.table} WHERE NOT EXISTS (SELECT FROM matches WHERE no = match_no)"
        )
        [(count,)] = connection.execute(query)
        if count:
            yield Fault("projection", f"`{rows.table}` has {count} rows of no stored match; {REMEDY}")


def _check_stream_tables(database: Database) -> Iterator[Fault]:
    for table in declared(StreamTable):
        for stream in table.streams(database):
            try:
                with database.snapshot() as connection:
                    stale = table.is_stale(connection, stream)
            except DecodeError as failure:
                yield Fault("unreplayable", f"the decisions of {stream!r} can't be folded: {failure}")
                continue
            if stale:
                yield Fault("projection", f"the row of {stream!r} in `{table.table}` is stale; {REMEDY}")
