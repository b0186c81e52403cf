"""CSV and TSV, with any usual separator."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice

from events.files.readers.batcher import Batcher
from events.files.readers.headers import MAX_TITLE_ROWS, header_in, whole_event_in
from events.files.readers.options import Notice, Unreadable, size_in_words
from events.files.readers.rows import Rows
from events.files.readers.text import Chunks, line_blocks
from events.languages import Sentence
from events.model.batch import Batch
from events.model.limits import MAX_LINE_BYTES
from events.model.malformed import Problem

_SEPARATORS = ",\t;|，；"
_WIDEST = 1000

csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE_BYTES))


def separator_of(head: bytes) -> str | None:
    """The separator under which the text has a header, or else a cell that holds an event, if any."""
    lines = [line.decode(errors="replace") for line in head.splitlines(keepends=True)[: 10 * MAX_TITLE_ROWS]]
    dump = None
    for separator in _SEPARATORS:
        try:
            for cells in islice(filter(any, _cells(lines, separator)), MAX_TITLE_ROWS + 1):
                if header_in(cells[:_WIDEST]):
                    return separator
                if any((event := whole_event_in(cell)) and event.rstrip().endswith("}") for cell in cells):
                    dump = dump or separator
                    break
        except csv.Error:
            continue
    return dump


def _cells(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True)


class _Lines:
    """Feeds `csv` its lines, and keeps what `csv` doesn't tell: where a row began, and how it ended."""

    def __init__(self, chunks: Chunks) -> None:
        self._chunks = chunks
        self._count = self._size = 0
        self.first = 1
        self.line_ended = True
        self.spent = False

    def next_row(self) -> None:
        self.first, self._size = self._count + 1, 0

    def __iter__(self) -> Iterator[str]:
        for block in line_blocks(self._chunks):
            if not self._size and block.isspace():
                self._count += len(block.splitlines())
                self.next_row()
                continue
            for line in block.splitlines(keepends=True):
                self._count += 1
                self._size += len(line)
                if self._size > MAX_LINE_BYTES:
                    limit = size_in_words(MAX_LINE_BYTES)
                    raise Unreadable(
                        Sentence(
                            f"this row lacks a closing quote, or is over the limit of {limit}",
                            f"此行缺少右引号，或超过 {limit} 的上限",
                        ),
                        self.first,
                    )
                self.line_ended = line.endswith((b"\n", b"\r"))
                yield line.decode(errors="surrogateescape")
        self.spent = True


def read_delimited(chunks: Chunks, separator: str, batcher: Batcher, notice: Notice) -> Iterator[Batch]:
    rows, lines = Rows(batcher, notice, maybe_escaped=separator == "\t"), _Lines(chunks)
    # The fewest cells in a row so far. People leave out empty cells at the end of a row; programs never do.
    narrowest = _WIDEST
    for cells in _cells(lines, separator):
        match = rows.match_of(cells[:-1]) if lines.spent or not lines.line_ended else None
        if lines.spent:
            cut_off = Sentence(
                "the file is cut off inside this row, or the row lacks a closing quote",
                "文件在此行中断，或此行缺少右引号",
            )
            batcher.refuse([Problem(cut_off, match=match)], lines.first)
        elif (
            not lines.line_ended
            and any(map(str.strip, cells))
            and len(cells) < len(rows.columns or []) <= narrowest
        ):
            cut_off = Sentence(
                "the file is cut off inside this row: it has fewer cells than every row above it",
                "文件在此行中断：它的单元格比上面各行都少",
            )
            batcher.refuse([Problem(cut_off, match=match)], lines.first)
        else:
            rows.add(cells, lines.first)
        if rows.columns and any(cells):
            narrowest = min(narrowest, len(cells))
        lines.next_row()
        if batcher.full:
            yield batcher.take()
    rows.finish()
    yield batcher.take()
