"""What each player won or lost in a room over a period, and the house's share."""

from dataclasses import dataclass

from events.store.database import Connection
from projections.ledger.rooms import Period

COLUMNS = ("player", "points", "due", "matches", "deals", "wins", "quits", "top_winner")


@dataclass(frozen=True, slots=True)
class Rewards:
    house: int
    # One for each player, in order of id, with `COLUMNS` as keys.
    items: list[dict[str, int | str]]


def rewards(
    connection: Connection, room: str, period: Period, after: str | None = None, limit: int | None = None
) -> Rewards:
    """A match counts by its units in the period. A voided match counts for nothing."""
    query = """
        WITH by_match AS (
            SELECT match_no, sum(house) AS house, bool_or(NOT voided) AS counts,
                   count(*) FILTER (WHERE played AND NOT voided) AS deals,
                   ARRAY[sum(balance[1]), sum(balance[2]), sum(balance[3]), sum(balance[4])] AS points,
                   ARRAY[sum(due[1]), sum(due[2]), sum(due[3]), sum(due[4])] AS due,
                   ARRAY[count(*) FILTER (WHERE 0 = ANY(winners)),
                         count(*) FILTER (WHERE 1 = ANY(winners)),
                         count(*) FILTER (WHERE 2 = ANY(winners)),
                         count(*) FILTER (WHERE 3 = ANY(winners))] AS wins,
                   max(quit) AS quit,
                   (SELECT players FROM matches WHERE no = match_no) AS players
            FROM units
            WHERE room = %(room)s
              AND at >= coalesce(%(since)s::timestamptz, '-infinity')
              AND at < coalesce(%(until)s::timestamptz, 'infinity')
            GROUP BY match_no
        ), by_player AS (
            SELECT players[seat] AS player, sum(points[seat]) AS points, sum(due[seat]) AS due,
                   count(*) AS matches, sum(deals) AS deals, sum(wins[seat]) AS wins,
                   count(*) FILTER (WHERE quit = seat - 1) AS quits,
                   count(*) FILTER (WHERE points[seat] > 0 AND points[seat] >= ALL(points)) AS top_winner
            FROM by_match, generate_series(1, 4) AS seat
            WHERE counts AND players[seat] > coalesce(%(after)s::text, '')
            GROUP BY 1 ORDER BY 1 LIMIT %(limit)s
        )
        SELECT house, by_player.*
        FROM (SELECT coalesce(sum(house), 0) AS house FROM by_match) AS total LEFT JOIN by_player ON true
        ORDER BY player
    """
    values = {"room": room, "since": period.since, "until": period.until, "after": after, "limit": limit}
    rows = connection.execute(query, values).fetchall()
    items = [
        dict(zip(COLUMNS, (player, *map(int, figures)), strict=True))
        for _, player, *figures in rows
        if player is not None
    ]
    return Rewards(int(rows[0][0]), items)
