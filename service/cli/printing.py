"""How commands print results: JSON for a program, and lines and tables for a person."""

import getpass
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Any
from unicodedata import east_asian_width

import click
import msgspec

from events.model.malformed import printable


def command_key() -> str:
    """What a decision names in place of a key, when it is taken at the command line."""
    try:
        return f"command:{getpass.getuser()}"
    except (KeyError, OSError):
        return "command"


def print_json(value: Any) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")


def print_line(text: str) -> None:
    click.echo(printable(text))


def print_table(columns: Sequence[str], rows: Iterable[Mapping[str, Any]]) -> None:
    """Numbers stand to the right, and Chinese characters count as two columns."""
    values = [[row[column] for column in columns] for row in rows]
    cells = [list(columns), *([printable(_text(value)) for value in row] for row in values)]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(isinstance(row[place], int | float) for row in values) for place in range(len(columns))]
    for row in cells:
        padded = (
            " " * (width - _width(cell)) + cell if right else cell + " " * (width - _width(cell))
            for cell, width, right in zip(row, widths, numeric, strict=True)
        )
        click.echo("  ".join(padded).rstrip())


def _text(value: Any) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ", "seconds")
    if isinstance(value, Mapping):
        return " ".join(f"{name}={_text(inner)}" for name, inner in value.items())
    if isinstance(value, list | tuple):
        return ",".join(map(_text, value))
    return "" if value is None else str(value)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)
