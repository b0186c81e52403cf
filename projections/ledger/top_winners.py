"""Who won a match or a sitting (大赢家): the highest total above zero, ties included, judged on the whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from events.store.database import Connection
from events.store.rows import MatchRows, Row

TOP_WINNERS = MatchRows(
    "top_winners", {"match_no": "int8", "at": "timestamptz", "room": "text", "seats": "int2[]"}
)


@dataclass(frozen=True, slots=True)
class Totals:
    """A match's points by seat, as the ledger has them."""

    no: int
    room: str
    sitting: str | None
    game: str
    players: list[str]
    # That of its last unit; None if it has none, or is void.
    at: datetime | None
    points: Sequence[int]


def read_totals(connection: Connection, numbers: Iterable[int]) -> dict[int, Totals]:
    """Those of these matches, and of the other matches of their sittings."""
    query = """
        WITH asked AS (SELECT no, room, sitting, game, players FROM matches WHERE no = ANY(%s::bigint[]))
        SELECT * FROM (
            SELECT * FROM asked WHERE sitting IS NULL
            UNION ALL
            SELECT member.* FROM (SELECT DISTINCT room, sitting FROM asked WHERE sitting IS NOT NULL) AS each,
            LATERAL (
                SELECT no, room, sitting, game, players FROM matches
                WHERE sitting = each.sitting OFFSET 0
            ) AS member WHERE member.room = each.room
        ) AS members, LATERAL (
            SELECT max(at), sum(balance[1]), sum(balance[2]), sum(balance[3]), sum(balance[4])
            FROM units WHERE match_no = no AND NOT voided
        ) AS summed
    """
    rows = connection.execute(query, [list(numbers)], binary=True)
    return {
        no: Totals(no, room, sitting, game, players, at, [int(figure or 0) for figure in points])
        for no, room, sitting, game, players, at, *points in rows
    }


def top_winner_rows(matches: Iterable[Totals]) -> Iterator[Row]:
    """A sitting's winner is noted on the last match of it that they played, at the time of its last unit."""
    together: defaultdict[object, list[tuple[datetime, int, Totals]]] = defaultdict(list)
    for match in matches:
        if match.at:
            together[(match.room, match.sitting) if match.sitting else match.no].append(
                (match.at, match.no, match)
            )
    for played in map(sorted, together.values()):
        points: Counter[str] = Counter()
        last_seat = {}
        for *_, match in played:
            for seat, player in enumerate(match.players):
                points[player] += match.points[seat]
                last_seat[player] = match.no, seat
        best, seats = max(points.values()), defaultdict(list)
        for no, seat in sorted(last_seat[player] for player in points if 0 < points[player] == best):
            seats[no].append(seat)
        at, _, last = played[-1]
        yield from ((no, at, last.room, listed) for no, listed in seats.items())


def winners_in(rows: Iterable[Row], matches: Mapping[int, Totals]) -> Iterator[tuple[Totals, str, datetime]]:
    """Each winner of these rows, with their match and the time at which the win counts."""
    for no, at, _, seats in rows:
        yield from ((matches[no], matches[no].players[seat], at) for seat in seats)
