"""What one cell of a sheet holds."""

import re
from datetime import date, datetime, time, timedelta
from typing import Any

from events.files.columns import TEXT_FIELDS
from events.files.sheets import MAX_EXACT, NULLS, is_fragile
from events.files.spelling import Ambiguous
from events.languages import Sentence

_ROUNDED = re.compile(r"[0-9](?:\.[0-9]+)?E\+[0-9]{2}")
_BYTEA = re.compile(r"\\{1,2}x(7b(?:[0-9a-f]{2})++)")
_AS_TEXT = Sentence(
    "the spreadsheet has {}: format the column as text, and enter or import it again",
    "表格软件已{}：请把该列设为文本格式，再重新输入或导入",
)


class Verbatim(str):
    """Text that its workbook marks as text, to be taken exactly."""


class Failure(str):
    """A formula's error, such as #N/A."""


def text_of(cell: Any) -> str:
    """The cell as a header or a word, less the apostrophe or outer spaces that are no part of it."""
    if cell is None or isinstance(cell, Verbatim):
        return cell or ""
    text = str(cell)
    if text.startswith("'") and is_fragile(text):
        return text[1:]
    text = text.strip()
    if wrapped := text.startswith("=") and re.fullmatch(r'="([^"]*)"', text):
        return wrapped[1]
    return "" if text in NULLS else text


def value_of(cell: Any, field: str) -> Any:
    """What a cell gives a field, or None if it is empty. Raises Ambiguous."""
    is_text = field in TEXT_FIELDS or field == "players"
    if isinstance(cell, Failure):
        raise Ambiguous(
            Sentence(f"the cell holds the spreadsheet error {cell}", f"单元格中是表格错误 {cell}")
        )
    if isinstance(cell, datetime) and field == "at":
        return cell
    if isinstance(cell, date | time | timedelta) and field not in ("at", "meta"):
        change = Sentence(f"turned this into the date or time {cell}", f"把它变成日期或时间 {cell}")
        raise Ambiguous(_AS_TEXT.fill(change))
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    if is_text and (
        (isinstance(cell, int) and abs(cell) >= MAX_EXACT) or (type(cell) is str and _ROUNDED.fullmatch(cell))
    ):
        raise Ambiguous(_AS_TEXT.fill(Sentence(f"rounded this to {cell}", f"把它舍入为 {cell}")))
    return str(text_of(cell)) or None


def json_object_in(cell: Any) -> str | None:
    """The cell's text if it opens a JSON object, which PostgreSQL may have dumped as hex."""
    if not isinstance(cell, str):
        return None
    text = cell.lstrip()
    if text.startswith("\\") and (dumped := _BYTEA.fullmatch(text.rstrip())):
        return bytes.fromhex(dumped[1]).decode(errors="surrogateescape")
    return text if text.startswith("{") else None
