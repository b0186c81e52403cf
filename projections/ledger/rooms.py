"""A room's time zone, and periods counted in it."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

import msgspec

from events.refusals import Invalid
from events.store.database import Connection
from events.store.decisions import Decision, read_streams, record

DEFAULT_ZONE = "Asia/Shanghai"


class ZoneSet(Decision, frozen=True, kw_only=True, tag="zone_set"):
    time_zone: str


@dataclass(frozen=True, slots=True)
class Period:
    """`since` <= time < `until`; None is no bound."""

    since: datetime | None = None
    until: datetime | None = None


def time_zone(connection: Connection, room: str | None) -> ZoneInfo:
    lines = [] if room is None else read_streams(connection, [f"room:{room}"])[f"room:{room}"]
    return ZoneInfo(msgspec.json.decode(lines[-1], type=ZoneSet).time_zone if lines else DEFAULT_ZONE)


def set_time_zone(connection: Connection, room: str, zone: str, key: str | None) -> None:
    if zone not in _zones():
        near = get_close_matches(zone[:64], _zones(), 1)
        hint = f"did you mean {near[0]}?" if near else f"give a name such as {DEFAULT_ZONE}"
        raise Invalid(f"time_zone: {zone[:64]!r} is not a time zone; {hint}", field="time_zone")
    record(connection, f"room:{room}", ZoneSet(time_zone=zone, key=key))


def period(connection: Connection, room: str | None, since: str | None, until: str | None) -> Period:
    """Read a period's bounds; a bare date is midnight in the room's zone."""
    if since is None and until is None:
        return Period()
    zone = time_zone(connection, room)
    found = Period(moment("since", since, zone), moment("until", until, zone))
    if found.since and found.until and found.since > found.until:
        raise Invalid(f"since ({since}) is later than until ({until})", field="since")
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
        examples = "2026-12-24 or 2026-12-24T21:05:00+08:00"
        raise Invalid(
            f"{field}: {text[:64]!r} is not a date or a time, such as {examples}", field=field
        ) from None


def midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time(), zone).astimezone(UTC)


@cache
def _zones() -> frozenset[str]:
    # "localtime" is each machine's own zone, and machines must agree.
    return frozenset(available_timezones() - {"localtime"})
