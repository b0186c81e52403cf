"""Paging by cursor: `?limit=&after=` in, `{"items", "next"}` out."""

from base64 import b64decode, urlsafe_b64encode
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

import msgspec
from marshmallow import Schema, fields

from events.languages import Sentence
from events.model.fields import Text
from events.refusals import Invalid
from service.api.answers import Answer
from service.api.limits import DEFAULT_PAGE, MAX_PAGE
from service.api.parameters import Number, about

Row = TypeVar("Row")
Position = TypeVar("Position")

MAX_CURSOR_LENGTH = 4_000


class PageQuery(Schema):
    limit = Number(1, MAX_PAGE, load_default=DEFAULT_PAGE)
    after = Text(MAX_CURSOR_LENGTH, metadata=about("The `next` of the page before."))


def page_of(item: type[Schema], name: str | None = None, /, **beside: fields.Field[Any]) -> type[Schema]:
    """The schema of a page of `item`, with any other fields beside the list."""
    listed = {"items": fields.List(fields.Nested(item)), "next": fields.String(allow_none=True)}
    return type(name or f"{item.__name__.removesuffix('Schema')}Page", (Answer,), beside | listed)


def position_in(query: dict[str, Any], shape: type[Position]) -> Position | None:
    """Where the page before ended, as `shape`: an int, a str, a datetime, or a tuple of those."""
    if not (cursor := query.get("after")):
        return None
    try:
        position = msgspec.json.decode(b64decode(cursor + "=" * (-len(cursor) % 4), "-_", True), type=shape)
        if all(map(_fits_a_column, position if isinstance(position, tuple) else [position])):
            return position
    except (ValueError, RecursionError):
        pass
    raise Invalid(
        Sentence(
            "after: this is not a cursor of this list; send `next` as it was given",
            "after：这不是本列表的游标，请原样传回 `next`",
        ),
        field="after",
    )


def paged(
    rows: Sequence[Row],
    query: dict[str, Any],
    position: Callable[[Row], object],
    item: Callable[[Row], object] | None = None,
) -> dict[str, Any]:
    """`rows` were read with a limit of `query["limit"] + 1`: the extra one says that more follow."""
    shown = rows[: query["limit"]]
    cursor = cursor_at(position(shown[-1])) if len(rows) > len(shown) else None
    return {"items": list(map(item, shown) if item else shown), "next": cursor}


def cursor_at(position: object) -> str:
    return urlsafe_b64encode(msgspec.json.encode(position)).decode().rstrip("=")


def _fits_a_column(value: object) -> bool:
    if isinstance(value, datetime):
        return value.utcoffset() == timedelta(0)
    if isinstance(value, int):
        return abs(value) < 2**62
    return not (isinstance(value, str) and "\0" in value)
