"""The sheets of an xlsx workbook."""

import warnings
from collections.abc import Iterator
from typing import IO

from openpyxl.reader.excel import ExcelReader

from events.files.readers.batcher import Batcher
from events.files.readers.cell_styles import CellStyles, cell_styles
from events.files.readers.options import Notice, Unreadable
from events.files.readers.rows import Rows
from events.files.readers.worksheet import Row, Worksheet
from events.files.sheets import MAX_ROWS
from events.languages import Sentence
from events.model.batch import Batch


def read_workbook(file: IO[bytes], batcher: Batcher, notice: Notice) -> Iterator[Batch]:
    """Read every sheet that has a header. The caller has checked the sizes of the workbook's parts."""
    name, rows, found = batcher.source, Rows(batcher, notice), False
    sheets = _sheets(file)
    for title, sheet in sheets:
        batcher.source = name if len(sheets) == 1 else f"{name} [{title}]"
        rows.new_sheet()
        for line, cells in sheet:
            rows.add(cells, line)
            if rows.hopeless:
                break
            if batcher.full:
                yield batcher.take()
        if rows.columns is None and len(sheets) > 1:
            notice(
                Sentence(
                    f"skipped the sheet {title!r}: it has no header of a record",
                    f"已跳过工作表 {title!r}：它没有牌谱的表头",
                )
            )
        found = found or rows.columns is not None
        yield batcher.take()
    if not found:
        raise Unreadable(
            Sentence(
                "no sheet has a header row with the columns match, seq and type",
                "没有任何工作表的表头含 match、seq 和 type 列",
            )
        )
    rows.finish()
    yield batcher.take()


def _sheets(file: IO[bytes]) -> list[tuple[str, Iterator[Row]]]:
    """Each sheet's title and rows. `load_workbook` would read a sheet through just to measure it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            book = ExcelReader(file, read_only=True, data_only=True, keep_links=False)
            book.read_manifest()
            book.read_strings()
            book.read_workbook()
            styles = cell_styles(book.archive)
            return [
                (sheet.name, _rows(book, styles, part.target))
                for sheet, part in book.parser.find_sheets()
                if "chartsheet" not in part.Type
            ]
    except Exception as error:
        raise _damaged(error) from None


def _rows(book: ExcelReader, styles: CellStyles, part: str) -> Iterator[Row]:
    try:
        with book.archive.open(part) as xml:
            for count, row in enumerate(Worksheet(book.shared_strings, styles, book.wb.epoch).rows(xml), 1):
                if max(count, row[0]) > MAX_ROWS:
                    raise ValueError(f"a sheet has more rows than the {MAX_ROWS:,} that a workbook allows")
                yield row
    except Exception as error:
        raise _damaged(error) from None


def _damaged(error: Exception) -> Unreadable:
    """A broken part may lead to an error of any kind."""
    cause = str(error).partition("\n")[0][:100] or type(error).__name__
    return Unreadable(Sentence("the workbook is damaged ({})", "工作簿已损坏（{}）").fill(cause))
