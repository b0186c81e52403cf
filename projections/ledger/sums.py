"""A player's points and counts in a room, and the SQL that gives them for a period."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import add, sub
from typing import Any, NamedTuple

from events.store.database import Connection
from projections.ledger.book import Book
from projections.ledger.rooms import Period

# The game of a grant, and of a prize for both games together.
NO_GAME = ""


class Sums(NamedTuple):
    """Statements store these in this order: a new figure goes last."""

    # Play alone, after tax and fee.
    points: int = 0
    due: int = 0
    matches: int = 0
    deals: int = 0
    wins: int = 0
    quits: int = 0
    top_winner: int = 0
    tax: int = 0
    fee: int = 0
    prizes: int = 0
    grants: int = 0
    # Matches whose first unit is in the period. Unlike `matches`, it adds up from one period to the next.
    begun: int = 0

    def plus(self, other: "Sums") -> "Sums":
        return Sums._make(map(add, self, other))

    def minus(self, other: "Sums") -> "Sums":
        return Sums._make(map(sub, self, other))

    @property
    def received(self) -> int:
        """What the house and the other players are out of pocket."""
        return self.points + self.prizes + self.grants


# By player and game.
RoomSums = defaultdict[tuple[str, str], Sums]
FIGURES = ", ".join(Sums._fields)
SUMMED = ", ".join(f"sum({name}) AS {name}" for name in Sums._fields)

# Each of these queries gives rows of `player`, `room`, `game` and `FIGURES`, to be summed.
OF_ALL_TIME = """
    SELECT player, room, game, balance - prizes - grants AS points, due - prizes - grants AS due,
           matches, deals, wins, quits, top_winner, tax, fee, prizes, grants, matches AS begun
    FROM accounts WHERE room = %(room)s
"""
IN_PERIOD = "room = %(room)s AND at >= %(since)s::timestamptz AND at < %(until)s::timestamptz"


def of_entries(play: str, awards: str, begun: str = "true") -> str:
    """The same from units, top winners, prizes and grants. `play` is the condition on the first two."""

    def by_seat(figure: str) -> str:
        return f"ARRAY[{', '.join(figure.format(seat=seat, place=seat + 1) for seat in range(4))}]"

    match_of = "LATERAL (SELECT players, game FROM matches WHERE no = match_no LIMIT 1) AS played"
    return f"""
        SELECT players[place] AS player, room, game, points[place] AS points, due[place] AS due,
               1 AS matches, deals, wins[place] AS wins, quits[place] AS quits, 0 AS top_winner,
               coalesce(tax[place], 0) AS tax, coalesce(fee[place], 0) AS fee, 0 AS prizes, 0 AS grants, begun
        FROM (
            SELECT match_no, room, count(*) FILTER (WHERE played) AS deals, ({begun})::integer AS begun,
                   {by_seat("sum(balance[{place}])")} AS points, {by_seat("sum(due[{place}])")} AS due,
                   {by_seat("sum(tax[{place}])")} AS tax, {by_seat("sum(fee[{place}])")} AS fee,
                   {by_seat("count(*) FILTER (WHERE {seat} = ANY(winners))")} AS wins,
                   {by_seat("count(*) FILTER (WHERE {seat} = quit)")} AS quits
            FROM units WHERE {play} AND NOT voided GROUP BY match_no, room
        ) AS by_match, {match_of}, generate_series(1, 4) AS place
        UNION ALL
        SELECT players[seat + 1], room, game, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0
        FROM top_winners, {match_of}, unnest(seats) AS seat WHERE {play}
        UNION ALL
        SELECT player, room, game, 0, 0, 0, 0, 0, 0, 0, 0, 0, points, 0, 0 FROM prizes WHERE {awards}
        UNION ALL
        SELECT player, room, '{NO_GAME}', 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, points, 0 FROM grants WHERE {awards}
    """


OF_A_PERIOD = of_entries(
    IN_PERIOD,
    IN_PERIOD,
    "(SELECT min(at) FROM units AS every WHERE every.match_no = units.match_no) >= %(since)s::timestamptz",
)


def bounds(room: str, period: Period) -> dict[str, Any]:
    """The values that `IN_PERIOD` takes."""
    return {"room": room, "since": period.since or "-infinity", "until": period.until or "infinity"}


def read_sums(connection: Connection, source: str, values: Mapping[str, Any]) -> RoomSums:
    """Those that are not all zeros."""
    query = f"""
        SELECT * FROM (SELECT player, game, {SUMMED} FROM ({source}) AS source GROUP BY 1, 2) AS summed
        WHERE 0 <> ANY(ARRAY[{FIGURES}])
    """
    rows = connection.execute(query, values)
    return defaultdict(Sums, {(player, game): Sums._make(map(int, rest)) for player, game, *rest in rows})


def total(many: Iterable[Sums]) -> Sums:
    return Sums._make(map(sum, zip(Sums(), *many, strict=True)))


def sums_of(book: Book) -> list[Sums]:
    """What a match adds to each seat's account, less its top winners. A void match counts for nothing."""
    if book.voided_by or not book.units:
        return []
    units = book.units.values()
    scorings = [unit.scoring for unit in units]
    deals = sum(unit.first.played for unit in units)
    return [
        Sums(
            points=sum(unit.balance[seat] for unit in units),
            due=sum(unit.due[seat] for unit in units),
            matches=0 if book.counted else 1,
            deals=deals,
            wins=sum(seat in unit.first.winners for unit in units),
            quits=sum(unit.first.quit == seat for unit in units),
            tax=sum(scoring.tax[seat] for scoring in scorings),
            fee=sum(scoring.fee[seat] for scoring in scorings),
        )
        for seat in range(4)
    ]
