"""A statement as the API, the command and a sheet show it."""

from datetime import date, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from msgspec import to_builtins
from msgspec.structs import asdict

from events.languages import Language
from projections.ledger.prizes import explained
from projections.ledger.rewards import House
from projections.ledger.statements.decisions import Heading, Share, Statement
from projections.ledger.statements.periods import next_first_day

COLUMNS = Share.__struct_fields__


def days_of(statement: Heading) -> tuple[date, date]:
    """The first and the last that it covers. After a change of length, that is less than a whole period."""
    began = statement.since.astimezone(ZoneInfo(statement.time_zone)).date()
    last = next_first_day(statement.length, statement.first_day) - timedelta(days=1)
    return max(statement.first_day, began), last


def heading(statement: Heading) -> dict[str, Any]:
    first, last = days_of(statement)
    house = House._make(getattr(statement, name) for name in House._fields)
    return {
        "room": statement.room,
        "number": statement.number,
        "length": statement.length,
        "first_day": first,
        "last_day": last,
        "time_zone": statement.time_zone,
        "since": statement.since,
        "until": statement.until,
        **house.shown(),
        "closed_at": statement.at,
        "key": statement.key,
        "plan": to_builtins(statement.plan),
        "unscored": statement.unscored,
    }


def describe(statement: Statement, language: Language = "en") -> dict[str, Any]:
    plan = statement.plan
    awarded = [
        asdict(prize) | {"text": explained(plan, prize, statement.number).say(language)}
        for prize in statement.awarded
        if plan
    ]
    held_up = list(map(asdict, statement.held_up))
    return heading(statement) | {
        "items": list(map(asdict, statement.items)),
        "awarded": awarded,
        "held_up": held_up,
    }
