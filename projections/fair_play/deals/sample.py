"""The closed deals of the chosen matches, read from their `dealt` events alone."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

import msgspec

from events.model.decode import decode_stored
from events.model.limits import MAX_SEQ
from events.model.types import Dealt, MatchStarted
from events.store.database import Connection
from events.store.matches import StoredMatch, matches_numbered
from events.store.selection import Selection
from projections.games import game_named
from projections.games.game import Luck
from projections.replay.sections import Bookmark
from projections.replay.stored import closed_through, stretch_at

MATCHES_PER_READ = 100
DEALS_PER_READ = 1_000

_read_report = msgspec.json.Decoder(tuple[list[msgspec.Raw], msgspec.Raw]).decode


class SampledDeal(NamedTuple):
    match: StoredMatch
    # Empty for a bad deal, or one with no known hand.
    luck: list[Luck]


def closed_deals(connection: Connection, selection: Selection) -> Iterator[SampledDeal]:
    """The latest match first, and in it the latest deal. Voided matches are left out."""
    for matches in _pages(connection, selection):
        numbered = {match.no: match for match in matches}
        for no, rows in groupby(_deal_rows(connection, list(numbered)), key=lambda row: row.no):
            yield from _deals_of(connection, numbered[no], rows)


class _Row(NamedTuple):
    no: int
    seq: int
    carry: bytes
    rules_version: int
    # Given for a match's latest deal only: once that is over, so is every earlier one.
    report: bytes | None
    started: bytes
    dealt: bytes


def _pages(connection: Connection, selection: Selection) -> Iterator[list[StoredMatch]]:
    condition, values = replace(selection, player=None).where()
    values["player"] = selection.player
    tables, time, number = "matches", "started_at", "no"
    if selection.player is not None:
        # The player's own index gives the order, however long their history is.
        own = "SELECT started_at AS sat_at, match_no AS sat_in FROM seats WHERE player = %(player)s"
        tables, time, number = f"({own}) AS own JOIN matches ON no = sat_in", "sat_at", "sat_in"
    if selection.rooms is not None and len(selection.rooms) == 1:
        # Only equality lets the room's index give the order.
        condition += " AND room = (%(rooms)s::text[])[1]"
    beyond = "true"
    while True:
        query = f"""
            SELECT {time}, no FROM {tables}
            WHERE {condition} AND {beyond}
              AND (SELECT voided FROM units WHERE match_no = no ORDER BY seq LIMIT 1) IS NOT TRUE
            ORDER BY {time} DESC, {number} DESC LIMIT {MATCHES_PER_READ}
        """
        rows = connection.execute(query, values).fetchall()
        if not rows:
            return
        found = matches_numbered(connection, [no for _, no in rows])
        yield sorted(found, key=lambda match: (match.started_at, match.no), reverse=True)
        beyond = f"({time}, {number}) < (%(time)s, %(no)s)"
        values |= {"time": rows[-1][0], "no": rows[-1][1]}


def _deal_rows(connection: Connection, numbers: list[int]) -> Iterator[_Row]:
    query = """
        SELECT no, seq, carry, (SELECT rules_version FROM summaries WHERE match_no = no),
               CASE WHEN seq = (SELECT max(seq) FROM deals WHERE match_no = no) THEN report END,
               (SELECT line FROM events WHERE match_no = no AND seq = 1),
               (SELECT line FROM events WHERE match_no = no AND seq = deal.seq)
        FROM (
            SELECT no, place, seq, carry, report
            FROM unnest(%(numbers)s::bigint[]) WITH ORDINALITY AS wanted (no, place), LATERAL (
                SELECT seq, carry, report FROM deals
                WHERE match_no = no AND seq > 1 AND (place > 1 OR seq < %(before)s)
                ORDER BY seq DESC LIMIT %(limit)s
            ) AS dealt
            ORDER BY place, seq DESC LIMIT %(limit)s
        ) AS deal
        ORDER BY place, seq DESC
    """
    before = 2**31 - 1
    while True:
        values = {"numbers": numbers, "before": before, "limit": DEALS_PER_READ}
        rows = [_Row(*row) for row in connection.execute(query, values, binary=True)]
        yield from rows
        if len(rows) < DEALS_PER_READ:
            return
        numbers, before = numbers[numbers.index(rows[-1].no) :], rows[-1].seq


def _deals_of(connection: Connection, match: StoredMatch, rows: Iterator[_Row]) -> Iterator[SampledDeal]:
    game = game_named(match.game)
    closed = MAX_SEQ
    for row in rows:
        if row.report is not None and not _read_report(row.report)[0]:
            closed = min(closed_through(connection, match), row.seq - 1)
        if row.seq > closed:
            continue
        started, dealt = decode_stored([row.started, row.dealt])
        assert isinstance(started, MatchStarted) and isinstance(dealt, Dealt)
        if row.rules_version == game.rules_version:
            table = Bookmark(row.seq, match.started_at, row.carry).open(started)
        else:
            # A bookmark that older rules made can't be opened.
            stretch = stretch_at(connection, match, row.seq)
            table = stretch.table
            table.replay(event for event in stretch.events if event.seq < row.seq)
        table.apply(dealt)
        yield SampledDeal(match, game.luck(table, dealt))
