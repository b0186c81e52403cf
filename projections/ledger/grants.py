"""A grant: points that an operator gives one player, under the caller's own id, and can take back."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec

from events.store.database import Connection
from events.store.decisions import Decision, read_streams
from events.store.rows import Row
from events.store.stream_tables import StreamTable
from projections.ledger.awards import Award
from projections.ledger.feed_source import FeedSource, item_id


class GrantStep(Decision, frozen=True, kw_only=True):
    room: str
    id: str
    player: str
    points: int


class Granted(GrantStep, frozen=True, kw_only=True, tag="granted"):
    text: str


class GrantReversed(GrantStep, frozen=True, kw_only=True, tag="grant_reversed"):
    # Like any correction, it counts at the time of what it corrects.
    granted_at: datetime
    text: str | None = None


read_step = msgspec.json.Decoder(Granted | GrantReversed).decode
_granted = msgspec.json.Decoder(Granted).decode
_reversed = msgspec.json.Decoder(GrantReversed).decode


@dataclass(frozen=True, slots=True)
class Grant:
    granted: Granted
    reversal: GrantReversed | None = None

    def shown(self) -> dict[str, Any]:
        names = ("id", "room", "player", "points", "text", "at", "key")
        back = self.reversal
        return {name: getattr(self.granted, name) for name in names} | {
            "status": "reversed" if back else "granted",
            "reversal": back and {"at": back.at, "key": back.key, "text": back.text},
        }


def grant_stream(room: str, grant_id: str) -> str:
    """An id is the room's own, and either may hold any character."""
    return f"grant:{item_id(room, grant_id)}"


def award_of(step: Granted | GrantReversed) -> Award:
    given = Award(
        "grant", step.room, step.player, step.points, step.at, step.at, f"grant:{step.id}", step.text
    )
    if isinstance(step, Granted):
        return given
    return replace(given, points=-step.points, at=step.granted_at, cause="reversal")


def read_grants(connection: Connection, streams: Iterable[str]) -> list[Grant]:
    found = read_streams(connection, streams).values()
    return [Grant(_granted(lines[0]), *map(_reversed, lines[1:])) for lines in found if lines]


def list_grants(
    connection: Connection, room: str, player: str | None, before: tuple[datetime, str] | None, limit: int
) -> list[Grant]:
    """Newest first, before a time and an id."""
    query = f"""
        SELECT 'grant:' || name FROM grants
        WHERE room = %(room)s AND decision = 1 {"AND player = %(player)s" if player else ""}
          {"AND (at, name) < (%(at)s, %(name)s)" if before else ""}
        ORDER BY at DESC, name DESC LIMIT %(limit)s
    """
    at, grant_id = before or (None, None)
    values = {"room": room, "player": player, "at": at, "name": item_id(room, grant_id), "limit": limit}
    return read_grants(connection, [stream for (stream,) in connection.execute(query, values)])


def _rows(stream: str, lines: list[bytes]) -> list[Row]:
    awards = enumerate(map(award_of, map(read_step, lines)), 1)
    name = stream.partition(":")[2]
    return [(name, number, award.room, award.player, award.at, award.points) for number, award in awards]


GRANTS = StreamTable("grants", ("name", "decision", "room", "player", "at", "points"), "grant", _rows)
FEED = FeedSource("grant", "entry", lambda _, __, ___, line: award_of(read_step(line)).feed_items())
