"""The sheets of an xlsx workbook."""

import re
import warnings
from collections.abc import Iterator
from typing import IO, Any

import openpyxl

from events.batch import Batch
from events.readers.cells import Failure, Verbatim
from events.readers.gathering import Gathering
from events.readers.options import Notice, Unreadable
from events.readers.rows import Rows
from events.sheets import MAX_ROWS

# The escapes that openpyxl leaves in a text.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


def read_workbook(file: IO[bytes], gathering: Gathering, notice: Notice) -> Iterator[Batch]:
    """Read every sheet that has a header. The caller has checked the sizes of the workbook's parts."""
    name, rows, found = gathering.source, Rows(gathering, notice), False
    sheets = _sheets(file)
    for sheet in sheets:
        gathering.source = name if len(sheets) == 1 else f"{name} [{sheet.title}]"
        rows.new_sheet()
        for line, cells in enumerate(_rows(sheet), 1):
            rows.add(cells, line)
            if rows.hopeless:
                break
            if gathering.full:
                yield gathering.take()
        if rows.columns is None and len(sheets) > 1:
            notice(f"skipped the sheet {sheet.title!r}: it has no header of a record")
        found = found or rows.columns is not None
        yield gathering.take()
    if not found:
        raise Unreadable("no sheet has a header row with the columns match, seq and type")
    rows.finish()
    yield gathering.take()


def _sheets(file: IO[bytes]) -> list[Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    except Exception as error:
        raise _damaged(error) from None
    return list(book.worksheets)


def _rows(sheet: Any) -> Iterator[list[Any]]:
    # Some programs state a sheet's size wrongly, and openpyxl would stop there.
    sheet.reset_dimensions()
    rows = sheet.iter_rows()
    for _ in range(MAX_ROWS + 1):
        try:
            with warnings.catch_warnings(action="ignore"):
                cells = [_value(cell) for cell in next(rows)]
        except StopIteration:
            return
        except Exception as error:
            raise _damaged(error) from None
        yield cells
    raise Unreadable(f"a sheet has more rows than the {MAX_ROWS:,} that a workbook allows")


def _value(cell: Any) -> Any:
    value = cell.value
    if not isinstance(value, str):
        return value
    if cell.data_type == "e":
        return Failure(value)
    if "_x" in value:
        value = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value)
    return Verbatim(value) if cell.has_style and cell.style_array.quotePrefix else value


def _damaged(error: Exception) -> Unreadable:
    """openpyxl raises whatever a broken part leads to, so any error of its own means this."""
    return Unreadable(
        f"the workbook is damaged ({str(error).partition(chr(10))[0][:100] or type(error).__name__})"
    )
