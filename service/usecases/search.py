"""Searching the matches."""

from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from projections.ledger.rooms import period, time_zone
from projections.matches.replay_codes import number_of
from projections.matches.search import VERDICTS, Position, Search, search_matches
from service.usecases.caller import Caller
from service.usecases.sheets import Sheet, every_row

__all__ = ["VERDICTS", "MatchFilters", "Position", "find_matches", "matches_sheet", "zone_of"]

SEAT_COLUMNS = tuple(f"{what}_{seat}" for seat in range(4) for what in ("player", "name"))
COLUMNS = ("started_at", "match", "code", "game", "room", "sitting", "server", "verdict", "deals", "ended")
SINCE_COLUMNS = ("put_right_by", "void", "expired")


class MatchFilters(NamedTuple):
    """As typed: a player may be a name, and a time a bare date."""

    match: str | None = None
    code: str | None = None
    room: str | None = None
    player: str | None = None
    other_player: str | None = None
    sitting: str | None = None
    server: str | None = None
    game: str | None = None
    verdict: str | None = None
    since: str | None = None
    until: str | None = None


def find_matches(
    caller: Caller, filters: MatchFilters, after: Position | None, limit: int
) -> list[dict[str, Any]]:
    """Newest first, within the key's rooms."""
    with caller.database.connection() as connection:
        search = Search(
            rooms=caller.key.narrowed(filters.room),
            match=filters.match,
            no=None if filters.code is None else number_of(filters.code),
            player=filters.player,
            other_player=filters.other_player,
            sitting=filters.sitting,
            server=filters.server,
            game=filters.game,
            verdict=filters.verdict,
            period=period(connection, filters.room, filters.since, filters.until),
        )
        return search_matches(connection, search, after, limit)


def matches_sheet(caller: Caller, filters: MatchFilters) -> Sheet:
    zone = zone_of(caller, filters.room)

    def row(match: dict[str, Any]) -> dict[str, Any]:
        seated = (cell for seat in zip(match["players"], match["names"], strict=True) for cell in seat)
        local = match["started_at"].astimezone(zone)
        return (
            match | since_then(match) | dict(zip(SEAT_COLUMNS, seated, strict=True)) | {"started_at": local}
        )

    found = every_row(
        lambda after, limit: find_matches(caller, filters, after, limit),
        lambda match: Position(match["started_at"], match["no"]),
    )
    return Sheet("matches", (*COLUMNS, *SINCE_COLUMNS, *SEAT_COLUMNS), map(row, found))


def since_then(item: dict[str, Any]) -> dict[str, Any]:
    """A match's or a finding's `put_right` and `expired`, as a sheet's cells."""
    done = item.get("put_right", {})
    return {"put_right_by": done.get("by"), "void": done.get("void", False), "expired": "expired" in item}


def zone_of(caller: Caller, room: str | None) -> ZoneInfo:
    """The zone in which a search of this room, or of all, reads its dates."""
    with caller.database.connection() as connection:
        return time_zone(connection, room if room is not None and caller.key.covers(room) else None)
