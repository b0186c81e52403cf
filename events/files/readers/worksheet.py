"""The cells of one xlsx sheet, streamed from its XML. openpyxl's own rows cost several times as much."""

import re
from collections.abc import Iterator
from datetime import datetime
from string import digits
from typing import IO, Any
from xml.parsers import expat

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import from_excel, from_ISO8601

from events.files.readers.archives import CHUNK
from events.files.readers.cell_styles import CellStyles
from events.files.readers.cells import Failure, Verbatim

# How a text holds the characters that XML can't.
_ESCAPED = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main "
_ROW, _CELL, _VALUE, _TEXT, _PHONETIC = (_MAIN + name for name in ("row", "c", "v", "t", "rPh"))
# Excel's own limit.
_MAX_COLUMNS = 16_384

Row = tuple[int, list[Any]]


class Worksheet:
    """Given the workbook's shared texts, its styles, and the day from which it counts dates."""

    def __init__(self, texts: list[str], styles: CellStyles, epoch: datetime) -> None:
        self._texts, self._epoch = texts, epoch
        self._dates, self._durations, self._quoted = styles.dates, styles.durations, styles.quoted
        self._rows: list[Row] = []
        self._number = self._column = 0
        self._cells: dict[int, Any] = {}
        self._cell: dict[str, str] = {}
        self._parts: list[str] = []
        self._in_phonetic = False
        self._parser = parser = expat.ParserCreate(namespace_separator=" ")
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.StartDoctypeDeclHandler = _refuse_doctype

    def rows(self, xml: IO[bytes]) -> Iterator[Row]:
        """Each row that holds anything, with its number. Damage raises whatever it leads to."""
        while True:
            chunk = xml.read(CHUNK // 32)
            self._parser.Parse(chunk, not chunk)
            yield from self._rows
            self._rows.clear()
            if not chunk:
                return

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        if name == _CELL:
            self._cell = attributes
            self._parts.clear()
        elif name == _VALUE or (name == _TEXT and not self._in_phonetic):
            self._parser.CharacterDataHandler = self._parts.append
        elif name == _ROW:
            self._number = int(float(attributes.get("r") or self._number + 1))
            self._column, self._cells = 0, {}
        elif name == _PHONETIC:
            self._in_phonetic = True

    def _end(self, name: str) -> None:
        if name == _CELL:
            place = self._cell.get("r")
            self._column = column_index_from_string(place.rstrip(digits)) if place else self._column + 1
            if self._column > _MAX_COLUMNS:
                raise ValueError(f"row {self._number} has more than {_MAX_COLUMNS:,} columns")
            if self._parts:
                self._cells[self._column] = self._value("".join(self._parts))
        elif name in (_VALUE, _TEXT):
            self._parser.CharacterDataHandler = None
        elif name == _ROW and self._cells:
            self._rows.append((self._number, list(map(self._cells.get, range(1, max(self._cells) + 1)))))
        elif name == _PHONETIC:
            self._in_phonetic = False

    def _value(self, text: str) -> Any:
        style = int(self._cell.get("s") or 0)
        match self._cell.get("t", "n"):
            case "n":
                return self._figure(int(text) if text.lstrip("-").isdecimal() else float(text), style)
            case "b":
                return bool(int(text))
            case "d":
                return from_ISO8601(text)
            case "e":
                return Failure(text)
            case "s":
                text = self._texts[int(text)]
        if "_x" in text:
            text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), text)
        return Verbatim(text) if style in self._quoted else text

    def _figure(self, figure: float, style: int) -> Any:
        if style not in self._dates:
            return figure
        try:
            return from_excel(figure, self._epoch, style in self._durations)
        except (OverflowError, ValueError):
            return Failure("#VALUE!")


def _refuse_doctype(*_: object) -> None:
    """Entities could expand without bound, and no spreadsheet writes them."""
    raise ValueError("a sheet declares a document type")
