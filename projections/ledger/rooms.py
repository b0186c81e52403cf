"""A room's time zone, and periods counted in it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import msgspec

from events.languages import Sentence
from events.refusals import Invalid
from events.store.database import Connection
from events.store.decisions import Decision, read_last

DEFAULT_ZONE = "Asia/Shanghai"

NO_ZONE = Sentence("time_zone: {!r} is not a time zone; {}", "time_zone：{!r} 不是时区；{}")
NEAR_ZONE = Sentence("did you mean {}?", "是否想填 {}？")
ANY_ZONE = Sentence("give a name such as {}", "请填写 {} 这样的名称")
BACKWARDS = Sentence("since ({}) is later than until ({})", "since（{}）晚于 until（{}）")
NO_TIME = Sentence(
    "{}: {!r} is not a date or a time, such as 2026-12-24 or 2026-12-24T21:05:00+08:00",
    "{}：{!r} 不是日期或时间，应形如 2026-12-24 或 2026-12-24T21:05:00+08:00",
)


class ZoneSet(Decision, frozen=True, kw_only=True, tag="zone_set"):
    time_zone: str


@dataclass(frozen=True, slots=True)
class Period:
    """`since` <= time < `until`; None is no bound."""

    since: datetime | None = None
    until: datetime | None = None


def room_stream(room: str) -> str:
    return f"room:{room}"


def room_exists(connection: Connection, room: str) -> bool:
    """Whether it has a match, a grant or a time zone of its own."""
    query = """
        SELECT FROM matches WHERE room = %(room)s
        UNION ALL SELECT FROM grants WHERE room = %(room)s
        UNION ALL SELECT FROM decisions WHERE stream = %(stream)s LIMIT 1
    """
    return bool(connection.execute(query, {"room": room, "stream": room_stream(room)}).rowcount)


def time_zone(connection: Connection, room: str | None) -> ZoneInfo:
    line = None if room is None else read_last(connection, room_stream(room))[1]
    return ZoneInfo(msgspec.json.decode(line, type=ZoneSet).time_zone if line else DEFAULT_ZONE)


def check_zone(zone: str) -> None:
    if zone not in _zones():
        near = get_close_matches(zone[:64], _zones(), 1)
        hint = NEAR_ZONE.fill(near[0]) if near else ANY_ZONE.fill(DEFAULT_ZONE)
        raise Invalid(NO_ZONE.fill(zone[:64], hint), field="time_zone")


def period(connection: Connection, room: str | None, since: str | None, until: str | None) -> Period:
    """Read a period's bounds; a bare date is midnight in the room's zone."""
    if since is None and until is None:
        return Period()
    return period_in_zone(time_zone(connection, room), since, until)


def period_in_zone(zone: ZoneInfo, since: str | None, until: str | None) -> Period:
    found = Period(moment("since", since, zone), moment("until", until, zone))
    if found.since and found.until and found.since > found.until:
        raise Invalid(BACKWARDS.fill(since, until), field="since")
    return found


def moment(field: str, text: str | None, zone: ZoneInfo) -> datetime | None:
    if text is None:
        return None
    # A "+" that was not percent-encoded reaches us as a space.
    written = f"{text[:-6]}+{text[-5:]}" if len(text) > 19 and text[-6] == " " else text
    try:
        if len(written) == len("2026-12-24"):
            return midnight(date.fromisoformat(written), zone)
        found = datetime.fromisoformat(written.upper())
        return (found if found.tzinfo else found.replace(tzinfo=zone)).astimezone(UTC)
    except OverflowError:
        # The calendar's first or last day, as people write "no bound", which the offset pushed over its edge.
        return datetime.min.replace(tzinfo=UTC) if written[0] == "0" else datetime.max.replace(tzinfo=UTC)
    except ValueError:
        raise Invalid(NO_TIME.fill(field, text[:64]), field=field) from None


def midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)


@cache
def _zones() -> frozenset[str]:
    # "localtime" is each machine's own zone, and machines must agree.
    return frozenset(available_timezones() - {"localtime"})
