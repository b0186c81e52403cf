"""Rows written as CSV, TSV or xlsx, so that a spreadsheet keeps text as text."""

import csv
import io
import os
import re
from collections.abc import Iterable, Sequence
from datetime import date
from itertools import chain, islice
from typing import Any, BinaryIO

from events.languages import Sentence
from events.model.malformed import Malformed, Problem

SHEET_FORMATS = ("csv", "tsv", "xlsx")
# Excel's own limits. A character outside the basic plane counts as two.
MAX_ROWS = 1_048_576
MAX_CELL_LENGTH = 32_767
# Excel rounds a number of more digits.
MAX_EXACT = 10**15
# How database dumps write an empty cell.
NULLS = ("NULL", "\\N")
# The cell style of text that is to be taken exactly: LibreOffice keeps it, and drops `quotePrefix`.
EXACT_STYLE = "Exact text"

_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
# Text that a spreadsheet would run, trim, or turn into a number, a date or a truth value.
_FRAGILE = re.compile(
    rf"[=+\-@#＝＋－＠\s].*|.*\s|true|false|null|\\N"
    rf"|(?=\D*\d)(?:[\d\s.,:/%$¥￥€()e+\-年月日]|{_MONTH}|[ap]m)++",
    re.I | re.S,
)
_SMALL_NUMBER = re.compile(r"0|[1-9][0-9]{0,10}")
# XML can't hold these, so xlsx writes them as _xHHHH_, and escapes text that looks like that.
_NOT_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def is_fragile(text: str) -> bool:
    """Whether `text` needs an apostrophe before it. Apostrophes of its own don't change the answer."""
    bare = text.lstrip("'")
    return _FRAGILE.fullmatch(bare) is not None and _SMALL_NUMBER.fullmatch(bare) is None


def write_sheet(out: BinaryIO, format: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Write a header and rows. A cell is text, a number, a truth value, a date or time, or None.

    Raises Malformed for a text that is too long for a cell of an xlsx.
    """
    if format == "xlsx":
        _write_workbook(out, header, rows)
    else:
        _write_delimited(out, {"csv": ",", "tsv": "\t"}[format], header, rows)


def _write_delimited(
    out: BinaryIO, separator: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    # Without a BOM, Excel reads Chinese in the machine's own code page.
    out.write("\ufeff".encode())
    rest = chain([header], rows)
    while block := list(islice(rest, 500)):
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(map(_delimited_cell, row) for row in block)
        out.write(text.getvalue().encode(errors="backslashreplace"))


def _delimited_cell(value: object) -> object:
    if isinstance(value, str):
        return "'" + value if value and is_fragile(value) else value
    return value.isoformat() if isinstance(value, date) else value


def _write_workbook(out: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import NamedStyle
    from openpyxl.styles.fonts import DEFAULT_FONT

    def cell(value: object) -> Any:
        # A date cell has no zone, and a long number loses its last digits.
        if isinstance(value, date):
            value = value.isoformat()
        elif isinstance(value, int) and abs(value) >= MAX_EXACT:
            value = str(value)
        if not isinstance(value, str):
            return value
        text = _xml_text(value)
        if not is_fragile(value):
            return text or None
        kept = WriteOnlyCell(sheet, text)
        kept.style = EXACT_STYLE
        kept.data_type, kept.quotePrefix = "s", True
        return kept

    book = Workbook(write_only=True)
    book.add_named_style(NamedStyle(EXACT_STYLE, font=DEFAULT_FONT, number_format="@"))
    rest = iter(rows)
    following = list(islice(rest, 1))
    try:
        while following or not book.worksheets:
            sheet = book.create_sheet(f"Sheet{len(book.worksheets) + 1}")
            sheet.freeze_panes = "A2"
            for row in chain([header], following, islice(rest, MAX_ROWS - 2)):
                sheet.append([cell(value) for value in row])
            following = list(islice(rest, 1))
    except BaseException:
        # Only saving removes the temporary files that hold the rows.
        with open(os.devnull, "wb") as nowhere:
            book.save(nowhere)
        raise
    book.save(out)


def _xml_text(text: str) -> str:
    if text.isprintable() and "_x" not in text and len(text) <= MAX_CELL_LENGTH // 2:
        return text
    text = _NOT_XML.sub(
        lambda found: f"_x{ord(found[0]):04X}_", text.encode(errors="backslashreplace").decode()
    )
    if len(text.encode("utf-16-le")) // 2 > MAX_CELL_LENGTH:
        raise Malformed(
            [
                Problem(
                    Sentence(
                        f"a cell of an xlsx holds at most {MAX_CELL_LENGTH:,} characters: use CSV",
                        f"xlsx 的单元格最多容纳 {MAX_CELL_LENGTH:,} 个字符：请改用 CSV",
                    )
                )
            ]
        )
    return text
