"""JSON objects however they are laid out: in an array, pretty-printed, or one after another."""

import re
from collections.abc import Iterator

from events.files.readers.batcher import Batcher
from events.files.readers.options import MAX_OBJECT_BYTES, Unreadable, size_in_words
from events.files.readers.text import Chunks, with_plain_line_ends
from events.languages import Sentence
from events.model.batch import Batch
from events.model.limits import MAX_LINE_BYTES
from events.model.malformed import Problem

# Up to the next brace outside a string. A string that lacks its closing quote ends with its line.
_TO_BRACE = re.compile(rb'(?:[^"{}]++|"(?:[^"\\\n]++|\\.?)*+"?)*+')
_STRING = rb'"(?:[^"\\\n]++|\\.?)*+"?'
_BETWEEN = re.compile(rb"(?:[\s,]++|\xef\xbb\xbf)*+")
_STRAY = re.compile(rb'(?:[^"{\]\n]++|' + _STRING + rb")++|\]")
_OPEN, _CLOSE, _LIST, _END_LIST = b"{}[]"


def object_end(text: bytes, start: int, max_depth: int | None = None) -> int | None:
    """Where the object that opens at `start` ends, or None if not in `text`. It need not be valid JSON.

    One that is nested deeper than `max_depth` ends there.
    """
    depth, at = 0, start
    while (found := _TO_BRACE.match(text, at)) and (at := found.end()) < len(text):
        depth += 1 if text[at] == _OPEN else -1
        at += 1
        if depth == 0 or depth - 1 == max_depth:
            return at
    return None


class Window:
    """A place in a long text, of which only the part ahead is held."""

    def __init__(self, chunks: Chunks, line: int = 1) -> None:
        self._chunks = with_plain_line_ends(chunks)
        self.text = b""
        self.at = 0
        self.line = line
        # Whether the place is the first column of a line.
        self.fresh = True

    def widen(self) -> bool:
        """Hold more of the text, if there is more. It grows by half at least, so rescans stay cheap."""
        parts, wanted = [self.text[self.at :]], (len(self.text) - self.at) // 2 + 1
        while wanted > 0 and (chunk := next(self._chunks, None)) is not None:
            parts.append(chunk)
            wanted -= len(chunk)
        if len(parts) > 1:
            self.text, self.at = b"".join(parts), 0
        return len(parts) > 1

    def advance(self, to: int) -> None:
        if to > self.at:
            self.line += self.text.count(b"\n", self.at, to)
            self.fresh = self.text.startswith(b"\n", to - 1)
            self.at = to

    def object_here(self, max_depth: int | None = None) -> bytes | None:
        """The object that opens here, or None if the text ends first or it passes the limit."""
        while (end := object_end(self.text, self.at, max_depth)) is None:
            if self.ahead > MAX_OBJECT_BYTES or not self.widen():
                return None
        return self.text[self.at : end]

    @property
    def ahead(self) -> int:
        return len(self.text) - self.at


def read_objects(chunks: Chunks, batcher: Batcher, first_line: int = 1) -> Iterator[Batch]:
    window = Window(chunks, first_line)
    # The line on which the open array began.
    array: int | None = None
    while (sign := _next_sign(window)) is not None:
        if sign == _OPEN:
            if not _read_object(window, batcher, in_array=array is not None):
                array = None
        elif sign == (_LIST if array is None else _END_LIST):
            array = window.line if array is None else None
            window.advance(window.at + 1)
        else:
            found = _STRAY.match(window.text, window.at)
            stray = found[0] if found else b"?"
            shown = stray[:40].decode(errors="replace").rstrip(", ")
            batcher.refuse(
                [
                    Problem(
                        Sentence(
                            f"expected an event, which is a JSON object, not {shown}",
                            f"应为事件（JSON 对象），实为 {shown}",
                        )
                    )
                ],
                window.line,
            )
            window.advance(window.at + len(stray))
        if batcher.full:
            yield batcher.take()
    if array is not None:
        cut_off = Problem(
            Sentence(
                f"the file is cut off inside the array that begins on line {array}",
                f"文件在第 {array} 行开始的数组中中断",
            )
        )
        batcher.refuse([cut_off], window.line - window.fresh)
    yield batcher.take()


def _next_sign(window: Window) -> int | None:
    """Move past spaces and commas, and give the byte there."""
    while True:
        if found := _BETWEEN.match(window.text, window.at):
            window.advance(found.end())
        if window.ahead > 3 or not window.widen():
            return window.text[window.at] if window.ahead else None


def _read_object(window: Window, batcher: Batcher, *, in_array: bool) -> bool:
    """Add the object here. False if the file ends inside it."""
    text = window.object_here()
    if text is None:
        if window.ahead > MAX_OBJECT_BYTES:
            limit = size_in_words(MAX_OBJECT_BYTES)
            raise Unreadable(
                Sentence(
                    f"this object lacks a closing brace, or is over the limit of {limit}",
                    f"此对象缺少右花括号，或超过 {limit} 的上限",
                ),
                window.line,
            )
        cut_off = Problem(
            Sentence(
                "the file is cut off inside this object, or the object lacks a closing brace",
                "文件在此对象中中断，或此对象缺少右花括号",
            )
        )
        batcher.refuse([cut_off], window.line, window.text[window.at :])
        window.advance(len(window.text))
        return False
    a_line = window.fresh and not in_array and b"\n" not in text
    # Indentation doesn't count towards the limit of a line.
    unindented = re.sub(rb"\n[ \t]+", b"\n", text) if len(text) > MAX_LINE_BYTES else text
    batcher.add_json(unindented, window.line, as_it_came=a_line)
    window.advance(window.at + len(text))
    return True
