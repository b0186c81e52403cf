"""Stored lines written out as a record, in each format that the readers take back."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, BinaryIO

import msgspec

from events.files.columns import COLUMNS, END, EVENT
from events.files.sheets import MAX_CELL_LENGTH, SHEET_FORMATS, write_sheet

RECORD_FORMATS = ("jsonl", *SHEET_FORMATS)

# Short enough for an xlsx cell whatever the characters, escaped or outside the basic plane.
_PIECE = MAX_CELL_LENGTH // 7
_PLACES = {column: place for place, column in enumerate(COLUMNS)}


def write_record(out: BinaryIO, format: str, lines: Iterable[bytes]) -> int:
    """Write the events and their closing count, and give that count."""
    count, rest = 0, iter(lines)

    def rows() -> Iterator[list[object]]:
        nonlocal count
        for line in rest:
            count += 1
            yield _row(msgspec.json.decode(line), _PIECE if format == "xlsx" else None)
        yield _row({"type": END, "seq": count}, None)

    if format != "jsonl":
        write_sheet(out, format, COLUMNS, rows())
        return count
    while block := list(islice(rest, 1000)):
        out.write(b"\n".join(block) + b"\n")
        count += len(block)
    out.write(b'{"end":%d}\n' % count)
    return count


def _row(fields: dict[str, Any], longest: int | None) -> list[object]:
    row: list[object] = [None] * len(COLUMNS)
    for name, value in fields.items():
        cell = row[_PLACES[name]] = _cell(name, value)
        if isinstance(cell, str) and (not cell or (longest and len(cell) > longest)):
            return _whole_event_row(fields, longest)
    return row


def _cell(name: str, value: Any) -> object:
    if not isinstance(value, list | dict):
        return value
    if name != "players" and _is_words(value):
        return " ".join(value)
    if isinstance(value, list) and any(value) and all(part is None or _is_words(part) for part in value):
        return " | ".join("?" if part is None else " ".join(part) for part in value)
    return msgspec.json.encode(value).decode()


def _is_words(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(word, str) for word in value)


def _whole_event_row(fields: dict[str, Any], longest: int | None) -> list[object]:
    """For an event with an empty text, which a cell can't tell from none, or with one too long for a cell."""
    row = _row({name: fields[name] for name in ("match", "seq", "type")}, None)
    text = msgspec.json.encode(fields).decode()
    step = longest or len(text)
    row[_PLACES[EVENT]] = text[:step]
    return [*row, *(text[at : at + step] for at in range(step, len(text), step))]
