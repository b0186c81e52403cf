"""Listing and counting the findings of many matches."""

from collections import defaultdict
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from events.languages import Language
from events.store.archive.reading import out_of_reach
from events.store.matches import matches_numbered
from projections.ledger.rooms import Period, check_zone, period_in_zone
from projections.matches import findings
from projections.matches.findings import TIME_UNITS, FindingSearch, Position
from projections.replay.closed_deals import surely_closed
from service.usecases.caller import Caller
from service.usecases.hidden_cards import screen_findings
from service.usecases.search import SINCE_COLUMNS, since_then, zone_of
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
    "zone_for",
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
    put_right: bool | None = None
    # For its dates, in place of the room's.
    time_zone: str | None = None


def list_findings(
    caller: Caller, filters: FindingFilters, after: Position | None, limit: int, language: Language
) -> list[dict[str, Any]]:
    """Newest first, within the key's rooms."""
    search = _search(caller, filters)
    with caller.database.connection() as connection:
        found = findings.search_findings(connection, search, after, limit, language)
        closed, maybe_open = surely_closed(connection, {item["no"] for item in found}), defaultdict(list)
        for item in found:
            if item["seq"] > closed.get(item["no"], 0) and "expired" not in item:
                maybe_open[item["no"]].append(item)
        # One archived match must not take the list from all the others.
        unread = {no: closed.get(no, 1) for no in out_of_reach(connection, maybe_open)}
        for match in matches_numbered(connection, maybe_open):
            own, after_seq = maybe_open[match.no], unread.get(match.no)
            screen_findings(caller, connection, match, own, language, "findings", unread_after=after_seq)
    return found


def findings_sheet(caller: Caller, filters: FindingFilters, language: Language) -> Sheet:
    zone = zone_for(caller, filters)
    found = every_row(
        lambda after, limit: list_findings(caller, filters, after, limit, language),
        lambda item: Position(item["at"], item["no"], item["seq"]),
    )
    rows = (item | since_then(item) | {"at": item["at"].astimezone(zone)} for item in found)
    return Sheet("findings", (*COLUMNS, *SINCE_COLUMNS), rows)


def count_by(
    caller: Caller, filters: FindingFilters, group: str, after: tuple[str, int] | None, limit: int
) -> tuple[list[tuple[str, int]], int]:
    """Each value's count, the most first, and the count of all."""
    search = _search(caller, filters)
    with caller.database.snapshot() as connection:
        counts = findings.count_findings(connection, search, group, after, limit)
        return counts, findings.total_findings(connection, search)


def count_over_time(
    caller: Caller, filters: FindingFilters, unit: str, before: datetime | None, limit: int
) -> tuple[list[tuple[datetime, int]], int]:
    """The count of each hour or day of the room's zone, the newest first, and the count of all."""
    search, zone = _search(caller, filters), zone_for(caller, filters)
    with caller.database.connection() as connection:
        counts = findings.count_findings_over_time(connection, search, unit, zone)
    later = [(start.astimezone(zone), count) for start, count in counts if before is None or start < before]
    return later[:limit], sum(count for _, count in counts)


def zone_for(caller: Caller, filters: FindingFilters) -> ZoneInfo:
    if filters.time_zone is None:
        return zone_of(caller, filters.room)
    check_zone(filters.time_zone)
    return ZoneInfo(filters.time_zone)


def _search(caller: Caller, filters: FindingFilters) -> FindingSearch:
    dated = (filters.since, filters.until, filters.time_zone) != (None, None, None)
    return FindingSearch(
        rooms=caller.key.narrowed(filters.room),
        player=filters.player,
        code=filters.code,
        rule=filters.rule and filters.rule.upper(),
        server=filters.server,
        put_right=filters.put_right,
        period=period_in_zone(zone_for(caller, filters), filters.since, filters.until) if dated else Period(),
    )
