"""Finding matches and rooms, by walking an index in the order of the answer."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from events.store.database import Connection
from events.store.expired import expired_among
from events.store.matches import StoredMatch
from projections.ledger.rooms import Period
from projections.matches import put_right
from projections.matches.names import names_of, players_called
from projections.matches.replay_codes import code_of

VERDICTS = ("clean", "incomplete", "faulty")
COLUMNS = """
    no, match, game, room, players, matches.started_at, sitting, server,
    verdict, deals, ended, verified_through
"""


class Position(NamedTuple):
    """Where a match stands in a list."""

    started_at: datetime
    no: int


@dataclass(frozen=True, slots=True)
class Search:
    """The matches that meet every condition given. `period` bounds their start."""

    rooms: list[str] | None = None
    # An id or a display name.
    player: str | None = None
    game: str | None = None
    verdict: str | None = None
    no: int | None = None
    period: Period = field(default_factory=Period)
    match: str | None = None
    # A second player at the table, by id or name.
    other_player: str | None = None
    sitting: str | None = None
    server: str | None = None


def search_matches(
    connection: Connection, search: Search, after: Position | None, limit: int
) -> list[dict[str, Any]]:
    """Newest first. What the workers add, such as `verdict`, is None until they have seen the match."""
    cursor = connection.execute(*match_query(connection, search, after, limit))
    columns = [column.name for column in cursor.description or ()]
    found = [dict(zip(columns, row, strict=True)) for row in cursor]
    names = names_of(connection, (player for match in found for player in match["players"]))
    done = put_right.of_matches(connection, [match["no"] for match in found])
    expired = expired_among(connection, (match["no"] for match in found))
    for match in found:
        if match["no"] in expired:
            match["expired"] = True
        if match["no"] in done:
            match["put_right"] = done[match["no"]]
        match["names"] = [names.get(player) for player in match["players"]]
        match["code"] = code_of(match["no"])
    return found


def match_query(
    connection: Connection, search: Search, after: Position | None, limit: int
) -> tuple[str, dict[str, Any]]:
    """The search as SQL: a page from the index of each player or room, merged.

    The order is taken from the table that narrows the search most, so that its index is the one walked.
    """
    tables = "matches LEFT JOIN summaries ON summaries.match_no = no"
    time, number, lead, leads = "matches.started_at", "no", "true", [""]
    players = [players_called(connection, text) for text in (search.player, search.other_player) if text]
    if players:
        tables += " JOIN seats ON seats.match_no = no"
        time, number = "seats.started_at", "seats.match_no"
        lead, leads = "seats.player = lead", players[0]
    elif search.sitting is not None:
        lead, leads = "sitting = lead", [search.sitting]
    elif search.server is not None:
        lead, leads = "server = lead", [search.server]
    elif search.rooms is not None:
        lead, leads = "room = lead", search.rooms
    elif search.verdict is not None:
        time, number = "summaries.started_at", "summaries.match_no"
    conditions = {
        "rooms": "room = ANY(%(rooms)s)",
        "others": """EXISTS (
            SELECT FROM seats AS other WHERE other.player = ANY(%(others)s) AND other.player <> seats.player
              AND (other.started_at, other.match_no) = (seats.started_at, seats.match_no)
        )""",
        "sitting": "sitting = %(sitting)s",
        "server": "server = %(server)s",
        "game": "game = %(game)s",
        "verdict": "verdict = %(verdict)s",
        "no": "no = %(no)s",
        "match": "match = %(match)s",
        "since": f"{time} >= %(since)s",
        "until": f"{time} < %(until)s",
        "after_no": f"({time}, {number}) < (%(after_time)s, %(after_no)s)",
    }
    values: dict[str, Any] = {
        "rooms": None if lead == "room = lead" else search.rooms,
        "others": players[1] if len(players) > 1 else None,
        "sitting": search.sitting,
        "server": search.server,
        "game": search.game,
        "verdict": search.verdict,
        "no": search.no,
        "match": search.match,
        "since": search.period.since,
        "until": search.period.until,
        "after_time": after and after.started_at,
        "after_no": after and after.no,
    }
    where = [lead, *(condition for name, condition in conditions.items() if values[name] is not None)]
    query = f"""
        SELECT DISTINCT ON (started_at, no) found.* FROM unnest(%(leads)s::text[]) AS lead, LATERAL (
            SELECT {COLUMNS} FROM {tables} WHERE {" AND ".join(where)}
            ORDER BY {time} DESC, {number} DESC LIMIT %(limit)s
        ) AS found
        ORDER BY started_at DESC, no DESC LIMIT %(limit)s
    """
    return query, values | {"leads": leads, "limit": limit}


def sitting_of(connection: Connection, match: StoredMatch) -> dict[str, Any] | None:
    """Where a match stands in its sitting: its `place` of `count`, and the matches before and after it."""
    if match.sitting is None:
        return None
    query = """
        SELECT place, count, previous, next FROM (
            SELECT no, row_number() OVER played AS place, count(*) OVER () AS count,
                   lag(match) OVER played AS previous, lead(match) OVER played AS next
            FROM matches WHERE sitting = %s AND room = %s WINDOW played AS (ORDER BY started_at, no)
        ) AS sitting
        WHERE no = %s
    """
    [row] = connection.execute(query, [match.sitting, match.room, match.no])
    return dict(zip(("id", "place", "count", "previous", "next"), (match.sitting, *row), strict=True))


def list_rooms(connection: Connection, rooms: list[str] | None, after: str, limit: int) -> list[str]:
    """In order of id: `rooms` if it is given, else each room that has a match or a setting."""
    if rooms is not None:
        return sorted(room for room in rooms if room > after)[:limit]
    # Each step leaps to the next room in the index, over all the matches of this one.
    query = """
        WITH RECURSIVE played (room) AS (
            SELECT min(room) FROM matches WHERE room > %(after)s
            UNION ALL
            SELECT (SELECT min(room) FROM matches WHERE room > played.room) FROM played WHERE room IS NOT NULL
        )
        (SELECT room FROM played WHERE room IS NOT NULL LIMIT %(limit)s)
        UNION
        (SELECT substr(stream, 6) FROM decisions
         WHERE stream > 'room:' || %(after)s AND stream < 'room;' AND number = 1
         ORDER BY stream LIMIT %(limit)s)
        ORDER BY 1 LIMIT %(limit)s
    """
    return [room for (room,) in connection.execute(query, {"after": after, "limit": limit})]
