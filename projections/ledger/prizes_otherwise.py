"""Which closed prizes would have gone otherwise, had a correction come before their statements."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import islice
from typing import Any

from events.store.database import Connection
from projections.ledger.decisions import plus
from projections.ledger.prizes import Part, prizes_for
from projections.ledger.statements.series import find_statement
from projections.ledger.statements.showing import days_of
from projections.ledger.sums import RoomSums, Sums
from projections.ledger.top_winners import Totals, read_totals, top_winner_rows, winners_in

MOVES_PER_READ = 5_000
# A match's number, a unit's seq, and what would be added to its balance by seat.
Move = tuple[int, int, Sequence[int]]


def prizes_otherwise(connection: Connection, moves: Iterable[Move]) -> list[dict[str, Any]]:
    """Each prize that differs: `room`, `statement`, `first_day`, `player`, `paid`, `would_be`."""
    if not connection.execute("SELECT FROM prizes LIMIT 1").rowcount:
        return []
    differences: defaultdict[tuple[str, int], RoomSums] = defaultdict(lambda: defaultdict(Sums))
    changes = _changes(connection, iter(moves))
    while lot := list(islice(changes, MOVES_PER_READ)):
        for (match, player, _, sums), number in zip(lot, _statements_of(connection, lot), strict=True):
            if number:
                moved = differences[match.room, number]
                moved[player, match.game] = moved[player, match.game].plus(sums)
    return [row for place in sorted(differences) for row in _compared(connection, *place, differences[place])]


def _changes(connection: Connection, moves: Iterator[Move]) -> Iterator[tuple[Totals, str, datetime, Sums]]:
    """What the moves do to each player's points and top wins, and when those count."""
    query = """
        SELECT (SELECT at FROM units WHERE match_no = moved.no AND seq = moved.seq AND EXISTS (
            SELECT FROM prizes WHERE room = units.room AND at >= units.at - interval '1 second'
        )) FROM unnest(%b::bigint[], %b::integer[]) AS moved (no, seq)
    """
    before: dict[int, Totals] = {}
    after: dict[int, Totals] = {}
    while lot := list(islice(moves, MOVES_PER_READ)):
        times = connection.execute(query, [[move[0] for move in lot], [move[1] for move in lot]])
        timed = [(no, at, points) for (no, _, points), (at,) in zip(lot, times, strict=True) if at]
        before |= read_totals(connection, {no for no, *_ in timed} - before.keys())
        for no, at, points in timed:
            match = after.get(no, before[no])
            after[no] = replace(match, points=plus(match.points, points))
            for player, figure in zip(match.players, points, strict=True):
                yield match, player, at, Sums(points=figure)
    for matches, count in (before, -1), (before | after, 1):
        for match, player, at in winners_in(top_winner_rows(matches.values()), matches):
            yield match, player, at, Sums(top_winner=count)


def _statements_of(
    connection: Connection, changes: list[tuple[Totals, str, datetime, Sums]]
) -> list[int | None]:
    """The statement that took each, if it had a plan: the first to end later, once the match had arrived."""
    query = """
        SELECT (
            SELECT CASE WHEN has_plan THEN number END FROM statements
            WHERE room = played.room AND until > at AND closed_at >= received_at ORDER BY until LIMIT 1
        ) FROM unnest(%b::bigint[], %b::timestamptz[]) WITH ORDINALITY AS moved (match_no, at, place),
        LATERAL (SELECT room, received_at FROM matches WHERE no = match_no LIMIT 1) AS played ORDER BY place
    """
    values = [[match.no for match, *_ in changes], [at for _, _, at, _ in changes]]
    return [number for (number,) in connection.execute(query, values)]


def _compared(connection: Connection, room: str, number: int, moved: RoomSums) -> Iterator[dict[str, Any]]:
    statement = find_statement(connection, room, number)
    assert statement.plan
    parts = [*(statement.parts or ()), *(Part(*account, sums) for account, sums in moved.items())]
    paid = {prize.player: prize.points for prize in statement.awarded}
    would_be = {prize.player: prize.points for prize in prizes_for(statement.plan, parts)}
    about = {"room": room, "statement": number, "first_day": days_of(statement)[0].isoformat()}
    for player in sorted(paid.keys() | would_be.keys()):
        if paid.get(player) != would_be.get(player):
            yield about | {"player": player, "paid": paid.get(player, 0), "would_be": would_be.get(player, 0)}
