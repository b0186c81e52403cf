"""A whole list as a sheet, which a route or a command writes as CSV, TSV or xlsx."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, BinaryIO, TypeVar

from events.files.sheets import write_sheet

Listed = TypeVar("Listed")
Position = TypeVar("Position")

ROWS_PER_READ = 1_000


@dataclass(frozen=True, slots=True)
class Sheet:
    # The file's, without its ending.
    name: str
    columns: Sequence[str]
    # Read once, as they are written. A column that a row lacks is left empty.
    rows: Iterable[Mapping[str, Any]]

    def write(self, out: BinaryIO, format: str) -> None:
        cells = ([_cell(row.get(column)) for column in self.columns] for row in self.rows)
        write_sheet(out, format, self.columns, cells)


def every_row(
    read: Callable[[Position | None, int], Sequence[Listed]], position: Callable[[Listed], Position]
) -> Iterator[Listed]:
    """All of a list, a page at a time. `read` takes the position to go on after, and a limit."""
    after = None
    while True:
        page = read(after, ROWS_PER_READ)
        yield from page
        if len(page) < ROWS_PER_READ:
            return
        after = position(page[-1])


def _cell(value: object) -> object:
    if isinstance(value, list | tuple):
        return ", ".join(map(str, value))
    # A sentence is a subclass of `str`, which a workbook doesn't take.
    return str.__str__(value) if isinstance(value, str) else value
