"""What each player won or lost in a room over a period, their ranks, and the house's share."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from events.store.database import Connection
from projections.ledger.rooms import Period
from projections.ledger.sums import IN_PERIOD, OF_ALL_TIME, SUMMED, Sums, bounds, of_entries

Measure = Literal["points", "wins", "matches", "top_winner"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
COLUMNS = ("player", *Sums._fields[:-1])


class House(NamedTuple):
    """All that the house took or paid, and the parts of it that have a name."""

    house: int
    # It took these two, and paid the next two.
    tax: int
    fee: int
    prizes: int
    grants: int

    @classmethod
    def against(cls, players: Sums) -> "House":
        return cls(-players.received, players.tax, players.fee, players.prizes, players.grants)

    @property
    def rest(self) -> int:
        """What play left it besides: rounding, quits and wrong payments."""
        return self.house - self.tax - self.fee + self.prizes + self.grants

    def shown(self) -> dict[str, int]:
        return self._asdict() | {"rest": self.rest}


@dataclass(frozen=True, slots=True)
class Rewards:
    share: House
    # With `COLUMNS` as keys, and `rank` in standings.
    items: list[dict[str, Any]]


def rewards(
    connection: Connection,
    room: str,
    period: Period,
    after: str | tuple[int, str] | None = None,
    limit: int | None = None,
    *,
    game: str | None = None,
    by: Measure | None = None,
) -> Rewards:
    """In order of id. With `by`, those who played, in order of rank; `after` then has the figure too.

    A match counts by its units in the period, and a void one for nothing.
    """
    source = OF_ALL_TIME if period == Period() else of_entries(IN_PERIOD, IN_PERIOD)
    # A sitting's winner may have played none of its matches that are in the period.
    played = "matches > 0 OR top_winner > 0"
    figure, player = after if isinstance(after, tuple) else (None, after)
    if by:
        page = f"""
            SELECT * FROM (
                SELECT rank() OVER (ORDER BY {by} DESC), {", ".join(COLUMNS)} FROM by_player WHERE {played}
            ) AS ranked
            WHERE %(player)s::text IS NULL OR (-{by}, player) > (-%(figure)s::numeric, %(player)s)
        """
    else:
        page = f"""
            SELECT 0 AS rank, {", ".join(COLUMNS)} FROM by_player
            WHERE ({played} OR prizes <> 0 OR grants <> 0) AND player > coalesce(%(player)s::text, '')
        """
    query = f"""
        WITH by_player AS (
            SELECT player, {SUMMED} FROM ({source}) AS source
            WHERE game = coalesce(%(game)s::text, game) GROUP BY player
        )
        SELECT * FROM (
            SELECT -sum(points + prizes + grants), sum(tax), sum(fee), sum(prizes), sum(grants) FROM by_player
        ) AS house LEFT JOIN ({page} ORDER BY rank, player LIMIT %(limit)s) AS page ON true
        ORDER BY rank, player
    """
    values = bounds(room, period) | {"game": game, "figure": figure, "player": player, "limit": limit}
    rows = connection.execute(query, values).fetchall()
    items = [
        ({"rank": rank} if by else {}) | dict(zip(COLUMNS, (name, *map(int, figures)), strict=True))
        for rank, name, *figures in (row[len(House._fields) :] for row in rows)
        if name is not None
    ]
    return Rewards(House._make(int(part or 0) for part in rows[0][: len(House._fields)]), items)
