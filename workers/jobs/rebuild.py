"""Making every projection anew, a few matches at a time, while the service goes on."""

from collections import ChainMap
from collections.abc import Callable, Iterator

from msgspec import DecodeError

from events.store.database import Connection, Database
from events.store.faults import Fault
from events.store.matches import StoredMatch, lock_matches
from events.store.selection import Selection, pages_of
from events.store.stream_tables import StreamTable
from projections.declared import declared
from projections.ledger.book import Book, read_books
from projections.ledger.tables import ENTRIES, UNITS, entry_rows, unit_rows
from projections.matches.audit import DEALS, FINDINGS, SUMMARIES, play_for_audit, write_audits
from projections.replay.stored import read_records, replay_of, start_of

MATCH_TABLES = (SUMMARIES, DEALS, FINDINGS, UNITS, ENTRIES)
MATCHES_PER_STEP = 100
PLAYERS_PER_STEP = 200

# Each account's figures as its units give them, for the players between two ids.
ACCOUNTS_FROM_UNITS = """
    SELECT player, matches.room, sum(balance[array_position(players, player)]) AS balance,
           sum(due[array_position(players, player)]) AS due
    FROM seats JOIN matches ON no = seats.match_no JOIN units ON units.match_no = no
    WHERE player > %(after)s AND player <= %(last)s
    GROUP BY player, matches.room
"""


def rebuild(database: Database, progress: Callable[[int], None]) -> list[Fault]:
    """Each step swaps its rows in one transaction, under the workers' own locks, so no reader sees a hole.

    It records no decision, so it moves no balance. Gives the matches that could not be replayed.
    """
    faults = []
    for matches in pages_of(database, Selection(), MATCHES_PER_STEP):
        with database.transaction() as connection:
            faults += _rebuild_matches(connection, matches)
        progress(len(matches))
    with database.connection() as connection:
        for rows in MATCH_TABLES:
            connection.execute(
                f"DELETE FROM {rows.table} WHERE NOT EXISTS (SELECT FROM matches WHERE no = match_no)"
            )
    for span in player_spans(database):
        with database.transaction() as connection:
            _rebuild_accounts(connection, span)
    for table in declared(StreamTable):
        for stream in table.streams(database):
            with database.transaction() as connection:
                table.refresh(connection, stream)
    return faults


def player_spans(database: Database) -> Iterator[dict[str, str]]:
    """Ranges of player ids, as `after` and `last`, that cover every seat and every account."""
    query = """
        SELECT max(player) FROM (
            (SELECT DISTINCT player FROM seats WHERE player > %(after)s ORDER BY 1 LIMIT %(size)s)
            UNION (SELECT DISTINCT player FROM accounts WHERE player > %(after)s ORDER BY 1 LIMIT %(size)s)
            ORDER BY 1 LIMIT %(size)s
        ) AS page
    """
    after = ""
    while True:
        with database.connection() as connection:
            [(last,)] = connection.execute(query, {"after": after, "size": PLAYERS_PER_STEP})
        if last is None:
            return
        yield {"after": after, "last": last}
        after = last


def _rebuild_matches(connection: Connection, matches: list[StoredMatch]) -> list[Fault]:
    numbers = [match.no for match in matches]
    lock_matches(connection, numbers)
    records = read_records(connection, {match.no: start_of(match) for match in matches})
    audits, faults = [], []
    for match in matches:
        try:
            audits.append(play_for_audit(match, replay_of(records.pop(match.no), start_of(match))))
        except Exception as error:
            faults.append(Fault("unreplayable", f"it can't be replayed: {error!r}", match.match))
    write_audits(connection, audits)
    books = _sound_books(connection, matches, faults)
    for table, rows_of in (UNITS, unit_rows), (ENTRIES, entry_rows):
        table.delete(connection, books)
        table.insert(connection, [row for book in books.values() for row in rows_of(book)])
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


def _rebuild_accounts(connection: Connection, span: dict[str, str]) -> None:
    """Lock the accounts, then sum. A worker that has yet to commit its units adds them once we are done."""
    lock = """
        INSERT INTO accounts (player, room, balance, due)
        SELECT player, room, 0, 0 FROM seats JOIN matches ON no = match_no
        WHERE player > %(after)s AND player <= %(last)s
        UNION SELECT player, room, 0, 0 FROM accounts WHERE player > %(after)s AND player <= %(last)s
        ORDER BY 1, 2
        ON CONFLICT (player, room) DO UPDATE SET balance = 0, due = 0
        RETURNING player, room
    """
    fill = f"""
        UPDATE accounts SET balance = fresh.balance, due = fresh.due
        FROM ({ACCOUNTS_FROM_UNITS}) AS fresh
        JOIN unnest(%(players)s::text[], %(rooms)s::text[]) AS locked (player, room) USING (player, room)
        WHERE accounts.player = fresh.player AND accounts.room = fresh.room
    """
    locked = connection.execute(lock, span).fetchall()
    connection.execute(
        fill, {**span, "players": [row[0] for row in locked], "rooms": [row[1] for row in locked]}
    )
