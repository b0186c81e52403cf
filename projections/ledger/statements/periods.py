"""Days, weeks and months."""

from datetime import date, timedelta
from typing import Literal

from events.languages import Sentence

Length = Literal["day", "week", "month"]
LENGTHS: tuple[Length, ...] = ("day", "week", "month")
LENGTH_WORDS = {
    "day": Sentence("day", "日"),
    "week": Sentence("week", "周"),
    "month": Sentence("month", "月"),
}
# The schedule waits this long after a period's end, for the last deals' events to come in.
GRACE = timedelta(minutes=10)


def first_day(length: Length, day: date) -> date:
    """The first day of the period that holds `day`. A week begins on Monday."""
    if length == "month":
        return day.replace(day=1)
    return day - timedelta(days=day.weekday() if length == "week" else 0)


def next_first_day(length: Length, day: date) -> date:
    days = {"day": 1, "week": 7, "month": 31}[length]
    return first_day(length, first_day(length, day) + timedelta(days=days))
