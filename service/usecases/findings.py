"""Listing and counting the findings of many matches."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple

from events.languages import Language
from events.store.database import Connection
from events.store.matches import matches_numbered
from projections.ledger.rooms import period
from projections.matches import findings
from projections.matches.findings import TIME_UNITS, FindingSearch, Position
from projections.replay.closed_deals import surely_closed
from service.usecases.caller import Caller
from service.usecases.hidden_cards import screen_findings
from service.usecases.search import zone_of
from service.usecases.sheets import Sheet, every_row

__all__ = [
    "GROUPINGS",
    "TIME_UNITS",
    "FindingFilters",
    "Position",
    "count_by",
    "count_over_time",
    "findings_sheet",
    "list_findings",
]

GROUPINGS = (*findings.GROUPS, *TIME_UNITS)
COLUMNS = ("at", "room", "game", "server", "match", "seq", "code", "rule", "seat", "player", "message")


class FindingFilters(NamedTuple):
    """As typed: a player may be a name, and a time a bare date."""

    room: str | None = None
    player: str | None = None
    code: str | None = None
    rule: str | None = None
    server: str | None = None
    since: str | None = None
    until: str | None = None


def list_findings(
    caller: Caller, filters: FindingFilters, after: Position | None, limit: int, language: Language
) -> list[dict[str, Any]]:
    """Newest first, within the key's rooms."""
    with caller.database.connection() as connection:
        search = _search(caller, connection, filters)
        found = findings.search_findings(connection, search, after, limit, language)
        closed, maybe_open = surely_closed(connection, {item["no"] for item in found}), defaultdict(list)
        for item in found:
            if item["seq"] > closed.get(item["no"], 0):
                maybe_open[item["no"]].append(item)
        for match in matches_numbered(connection, maybe_open):
            screen_findings(caller, connection, match, maybe_open[match.no], language, "findings")
    return found


def findings_sheet(caller: Caller, filters: FindingFilters, language: Language) -> Sheet:
    zone = zone_of(caller, filters.room)
    found = every_row(
        lambda after, limit: list_findings(caller, filters, after, limit, language),
        lambda item: Position(item["at"], item["no"], item["seq"]),
    )
    return Sheet("findings", COLUMNS, (item | {"at": item["at"].astimezone(zone)} for item in found))


def count_by(
    caller: Caller, filters: FindingFilters, group: str, after: tuple[str, int] | None, limit: int
) -> tuple[list[tuple[str, int]], int]:
    """Each value's count, the most first, and the count of all."""
    with caller.database.snapshot() as connection:
        search = _search(caller, connection, filters)
        counts = findings.count_findings(connection, search, group, after, limit)
        return counts, findings.total_findings(connection, search)


def count_over_time(
    caller: Caller, filters: FindingFilters, unit: str, before: datetime | None, limit: int
) -> tuple[list[tuple[datetime, int]], int]:
    """The count of each hour or day of the room's zone, the newest first, and the count of all."""
    zone = zone_of(caller, filters.room)
    with caller.database.connection() as connection:
        counts = findings.count_findings_over_time(
            connection, _search(caller, connection, filters), unit, zone
        )
    later = [(start.astimezone(zone), count) for start, count in counts if before is None or start < before]
    return later[:limit], sum(count for _, count in counts)


def _search(caller: Caller, connection: Connection, filters: FindingFilters) -> FindingSearch:
    return FindingSearch(
        rooms=caller.key.narrowed(filters.room),
        player=filters.player,
        code=filters.code,
        rule=filters.rule and filters.rule.upper(),
        server=filters.server,
        period=period(connection, filters.room, filters.since, filters.until),
    )
