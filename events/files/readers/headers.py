"""The header row of a sheet: which field each column fills."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from events.files.columns import COLUMN_NAMED, EVENT
from events.files.readers.cells import json_object_in, text_of
from events.files.readers.times import zone_named
from events.files.spelling import folded, plain

# How many rows may stand above the header.
MAX_TITLE_ROWS = 100

_KEYS = {"match", "seq", "type"}
_LONGEST = 200


@dataclass(frozen=True, slots=True)
class Column:
    title: str
    # None for a column that is no field.
    field: str | None = None
    # For `options.preset` or `players.0`: the key or the place inside the field.
    part: str | int | None = None
    # For `at (UTC+8)`.
    zone: str | None = None


def header_in(cells: Sequence[Any]) -> list[Column] | None:
    """The columns that this row names, if it is a header."""
    columns = [_column(text_of(cell)) for cell in cells]
    named = {column.field for column in columns if column.field}
    if len(named & _KEYS) >= 2 or len(named) >= 4 or (EVENT in named and len(named) >= 2):
        return columns
    return None


def whole_event_in(cell: Any) -> str | None:
    """The cell's JSON, if it looks like a whole event."""
    text = json_object_in(cell)
    return text if text and all(f'"{key}"' in text for key in _KEYS) else None


def _column(title: str) -> Column:
    name = plain(title[:_LONGEST]).lstrip('#*" ').rstrip(':*" ')
    if field := COLUMN_NAMED.get(folded(name)):
        return Column(title, field)
    # A remark in brackets may be the name in the other language.
    if remarked := re.fullmatch(r"(.+?)\s*[(\n/](.+?)\)?", name):
        field = COLUMN_NAMED.get(folded(remarked[1])) or COLUMN_NAMED.get(folded(remarked[2]))
        if field:
            return Column(
                title, field, zone=remarked[2] if field == "at" and zone_named(remarked[2]) else None
            )
    if (parted := re.fullmatch(r"(.+?)(?:\.(.+)|\[(\d)\])", name)) and folded(parted[1]) in COLUMN_NAMED:
        field, part = COLUMN_NAMED[folded(parted[1])], parted[2] or parted[3]
        if field == "meta":
            return Column(title, field, part)
        return Column(title, field, int(part) if re.fullmatch("[0-3]", part) else part.lower())
    return Column(title)
