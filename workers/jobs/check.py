"""Proof that the ledger balances, that projections equal a fresh fold, and that every match is scored."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import psycopg
from msgspec import DecodeError

from events.store.database import Connection, Database
from events.store.faults import Fault
from events.store.matches import StoredMatch
from events.store.rows import MatchRows, Row, rows_differ
from events.store.selection import Selection, pages_of
from events.store.stream_tables import StreamTable
from projections.declared import declared
from projections.ledger.book import read_books
from projections.ledger.first_scoring import news_for
from projections.ledger.tables import ENTRIES, UNITS, entry_rows, unit_rows
from projections.matches.audit import DEALS, FINDINGS, SUMMARIES, play_for_audit
from projections.replay.stored import read_records, replay_of, start_of
from workers.jobs.rebuild import (
    ACCOUNTS_FROM_UNITS,
    MATCH_TABLES,
    MATCHES_PER_STEP,
    player_spans,
)

REMEDY = "`paipu rebuild` makes it anew"


def check_projections(database: Database, progress: Callable[[int], Any] | None = None) -> Iterator[Fault]:
    """Safe beside live writes: each step reads one snapshot. `progress` hears of matches newly checked."""
    for matches in pages_of(database, Selection(), MATCHES_PER_STEP):
        with database.snapshot() as connection:
            faults = [*_unbalanced(connection, matches), *_check_matches(connection, matches)]
        yield from faults
        if progress:
            progress(len(matches))
    for span in player_spans(database):
        with database.connection() as connection:
            faults = list(_check_accounts(connection, span))
        yield from faults
    with database.connection() as connection:
        faults = list(_strays(connection))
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


def _check_matches(connection: Connection, matches: list[StoredMatch]) -> Iterator[Fault]:
    query = """
        SELECT match_no, error,
               match_no IN (SELECT match_no FROM work WHERE match_no = ANY(%(numbers)s::bigint[]))
        FROM progress WHERE match_no = ANY(%(numbers)s::bigint[])
    """
    numbers = [match.no for match in matches]
    states = {no: (error, queued) for no, error, queued in connection.execute(query, {"numbers": numbers})}
    records = read_records(connection, {match.no: start_of(match) for match in matches})
    stored: dict[tuple[str, int], list[Row]] = defaultdict(list)
    for table in MATCH_TABLES:
        for row in table.read(connection, numbers):
            stored[table.table, row[0]].append(row)
    for match in matches:
        error, queued = states.get(match.no, ("it has no row in the table `progress`", False))
        if error and not queued:
            yield Fault("unscored", f"it is set aside: {error}", match.match)
        try:
            book = read_books(connection, [match])[match.no]
            fresh = [(UNITS, list(unit_rows(book))), (ENTRIES, list(entry_rows(book)))]
            # With work queued, its replay is rightly behind its events.
            if not (error or queued):
                replay = replay_of(records[match.no], start_of(match))
                audit = play_for_audit(match, replay)
                fresh += [(SUMMARIES, [audit.summary]), (DEALS, audit.deals), (FINDINGS, audit.findings)]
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


def _stale(table: MatchRows, match: StoredMatch) -> Fault:
    return Fault("projection", f"its rows in `{table.table}` differ from a fresh fold; {REMEDY}", match.match)


def _check_accounts(connection: Connection, span: dict[str, str]) -> Iterator[Fault]:
    query = f"""
        SELECT player, room FROM ({ACCOUNTS_FROM_UNITS}) AS fresh
        FULL JOIN (SELECT * FROM accounts WHERE player > %(after)s AND player <= %(last)s) AS kept
            USING (player, room)
        WHERE (coalesce(fresh.balance, 0), coalesce(fresh.due, 0))
           <> (coalesce(kept.balance, 0), coalesce(kept.due, 0))
    """
    for player, room in connection.execute(query, span):
        yield Fault(
            "projection", f"the account of {player!r} in room {room!r} differs from its units; {REMEDY}"
        )


def _strays(connection: Connection) -> Iterator[Fault]:
    for rows in MATCH_TABLES:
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
