"""A statement as the API, the command and a sheet show it."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import asdict, astuple

from projections.ledger.statements.series import Share, Statement

COLUMNS = Share.__struct_fields__
HEADING = ("number", "length", "first_day", "time_zone", "since", "until", "house", "closed_at", "key")


def heading(statement: Statement) -> dict[str, Any]:
    fields = asdict(statement) | {"closed_at": statement.at}
    return {name: fields[name] for name in ("room", *HEADING)}


def describe(statement: Statement) -> dict[str, Any]:
    return heading(statement) | {"items": list(map(asdict, statement.items))}


def sheet_rows(statement: Statement) -> Iterator[tuple[Any, ...]]:
    """The kind of account, then `COLUMNS`. With the house's row, the points sum to zero."""
    yield from (("player", *astuple(share)) for share in statement.items)
    yield ("house", None, statement.house, *[None] * (len(COLUMNS) - 2))
