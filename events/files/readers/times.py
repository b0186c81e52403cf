"""Times as people and spreadsheets write them, turned into instants."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Any

from events.files.spelling import Ambiguous, plain
from events.languages import Sentence

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# The two ranges don't meet, and leave out 20261224 and 202612242105, which are dates.
_SECONDS = range(10**8, 10**10)
_MILLISECONDS = range(3 * 10**11, 10**13)
_SPREADSHEET_DAYS = range(20_000, 80_000)

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_CLOCK = (
    r"(?:[T_,\s]*(?P<before>上午|下午)?\s*(?P<hour>\d\d?)[:时点](?P<minute>\d\d?)分?"
    r"(?::?(?P<second>\d\d?)(?:[.,](?P<fraction>\d+))?秒?)?\s*(?P<after>[AP]M\b)?\s*(?P<zone>.*))?"
)
_FORMS = (
    r"(?P<year>\d{4})[-/.年]\s?(?P<month>\d\d?)[-/.月]\s?(?P<day>\d\d?)(?!\d)日?" + _CLOCK,
    r"(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.](?P<year>\d{4})" + _CLOCK,
    r"(?:[a-z]+, )?(?P<day>\d\d?)[- ](?P<name>[a-z]{3,9})[- ](?P<year>\d{4})" + _CLOCK,
    r"(?:[a-z]+, )?(?P<name>[a-z]{3,9}) (?P<day>\d\d?),? (?P<year>\d{4})" + _CLOCK,
    r"(?P<year>20\d\d)(?P<month>\d\d)(?P<day>\d\d)[T ]?(?P<hour>\d\d)(?P<minute>\d\d)(?P<second>\d\d)"
    r"\s*(?P<zone>\D.*)?",
)
_LONGEST = 100


@lru_cache(maxsize=64)
def zone_named(name: str) -> tzinfo | None:
    """The zone that a name such as Asia/Shanghai, UTC+8 or +08:00 stands for, if any."""
    name = plain(name).strip("[]()")
    if name.upper() in ("Z", "UTC", "GMT"):
        return UTC
    if offset := re.fullmatch(r"(?:UTC|GMT)? ?([+-])([01]?\d|2[0-3])(?::?([0-5]\d))?", name, re.I):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    from zoneinfo import ZoneInfo

    if name == "北京时间":
        return ZoneInfo("Asia/Shanghai")
    try:
        # A bare abbreviation is no zone: CST is both China's and Chicago's.
        return ZoneInfo(name) if "/" in name else None
    except (KeyError, ValueError, OSError):
        return None


def instant(value: Any, zone: str | None) -> Any:
    """The time that a value stands for, or the value itself if it is no time. Raises Ambiguous."""
    if isinstance(value, datetime):
        return value if value.tzinfo else _placed(value, zone)
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return value
    text = plain(str(value))
    if len(text) > _LONGEST:
        return value
    for form in _FORMS:
        if found := re.fullmatch(form, text, re.I | re.A):
            return _from_parts(found.groupdict(), text, zone) or value
    if counted := re.fullmatch(r"([0-9]+)(?:\.([0-9]*))?", text):
        return _from_count(int(counted[1]), counted[2] or "", text)
    return value


def _from_count(whole: int, fraction: str, text: str) -> datetime:
    if whole in _SECONDS:
        return _EPOCH + timedelta(seconds=whole, microseconds=_places(fraction, 6))
    if whole in _MILLISECONDS:
        return _EPOCH + timedelta(milliseconds=whole, microseconds=_places(fraction, 3))
    if whole in _SPREADSHEET_DAYS:
        raise Ambiguous(
            Sentence(
                f"{text} looks like a spreadsheet's day number: format the column as date and time",
                f"{text} 像是表格的日期序数：请把该列设为日期时间格式",
            )
        )
    raise Ambiguous(
        Sentence(
            f"{text} is no likely time in epoch seconds or milliseconds", f"{text} 不像是以秒或毫秒计的时间戳"
        )
    )


def _places(fraction: str, count: int) -> int:
    return int(fraction[:count].ljust(count, "0"))


def _from_parts(parts: dict[str, Any], text: str, zone: str | None) -> datetime | None:
    if parts["hour"] is None:
        raise Ambiguous(
            Sentence(
                f"{text} has no time of day: write it like 2026-12-24 21:05",
                f"{text} 只有日期：请写成 2026-12-24 21:05 这样",
            )
        )
    hour = int(parts["hour"])
    if half := (parts.get("before") or parts.get("after") or "").upper():
        afternoon = half in ("PM", "下午")
        if hour > 12 and not afternoon:
            return None
        hour = hour if hour > 12 else hour % 12 + 12 * afternoon
    try:
        clock = (
            hour,
            int(parts["minute"]),
            int(parts["second"] or 0),
            _places(parts.get("fraction") or "", 6),
        )
        local = datetime(int(parts["year"]), *_month_and_day(parts, text), *clock)  # noqa: DTZ001
    except ValueError:
        return None
    return _placed(local, parts["zone"] or zone)


def _month_and_day(parts: dict[str, Any], text: str) -> tuple[int, int]:
    if "name" in parts:
        return _MONTHS.index(parts["name"][:3].lower()) + 1, int(parts["day"])
    if "month" in parts:
        return int(parts["month"]), int(parts["day"])
    low, high = sorted((int(parts["one"]), int(parts["other"])))
    if low < high <= 12:
        raise Ambiguous(
            Sentence(
                f"{text} may have its day or its month first: write the year first, like 2026-12-24",
                f"{text} 分不清日和月：请把年份写在最前，如 2026-12-24",
            )
        )
    return low, high


def _placed(local: datetime, name: str | None) -> datetime:
    if name is None:
        raise Ambiguous(
            Sentence(
                f"{local} has no time zone: state one with --zone, such as --zone Asia/Shanghai",
                f"{local} 没有时区：请用 --zone 指定，如 --zone Asia/Shanghai",
            ),
            needs="zone",
        )
    zone = zone_named(name)
    if zone is None:
        raise Ambiguous(
            Sentence(
                f"{name!r} names no one time zone: write an offset like +08:00, or Asia/Shanghai",
                f"{name!r} 不能确定时区：请写成 +08:00 或 Asia/Shanghai 这样",
            )
        )
    offset = local.replace(tzinfo=zone).utcoffset() or timedelta()
    if offset != local.replace(tzinfo=zone, fold=1).utcoffset():
        raise Ambiguous(
            Sentence(
                f"{local} falls in a change of the clocks in {name}: write its offset after it",
                f"{local} 正值 {name} 调整时钟：请在其后写明时差",
            )
        )
    return local.replace(tzinfo=timezone(offset))
