"""Puts a file's events into batches, with their problems, and checks its closing count."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

import msgspec

from events.languages import Sentence
from events.model.batch import Batch
from events.model.decode import decode_block, decode_lines, encode
from events.model.ids import is_id
from events.model.limits import MAX_LINE_BYTES
from events.model.malformed import Malformed, Problem
from events.model.types import Event
from events.model.undecoded import pieces_of

NOT_TEXT = Sentence(
    "has bytes that aren't text in the file's encoding: save the whole file as UTF-8",
    "含有不符合文件编码的字节：请将整个文件另存为 UTF-8",
)
_BATCH_EVENTS = 2000
_BATCH_BYTES = 4 << 20
_CLOSING = re.compile(rb'\s*\{\s*"end"\s*:\s*("[^"]{0,30}"|[^\s,}]{1,30})\s*\}\s*')
_MATCH = re.compile(rb'"match"\s*:\s*("(?:[^"\\]|\\.){1,1600}")')


def match_in(text: bytes) -> str | None:
    """The match that a broken event seems to belong to."""
    found = _MATCH.search(text)
    try:
        match = json.loads(found[1]) if found else None
    except ValueError:
        return None
    return match if match and is_id(match) else None


def _read_lines(lines: list[bytes], source: str, first_number: int, zone: str | None) -> Batch:
    """Decode lines, in the record's spelling or in any other that is known."""
    # A line's problems are those left once its spellings are read: `h10` beside seat 7 is none.
    left: dict[bytes, list[Problem]] = {}

    def repair(line: bytes) -> bytes | None:
        try:
            event = _event_in(line, zone)
        except Malformed as refusal:
            left[line] = refusal.problems
            return None
        return None if event is None else encode(event)

    batch = decode_lines(lines, source, first_number, repair)
    if batch.problems:
        strict, batch.problems = batch.problems, []
        for line_number, problems in groupby(strict, lambda problem: problem.line or first_number):
            text = lines[line_number - first_number]
            batch.problems += [
                replace(
                    problem, source=source, line=line_number, match=problem.match or match_in(text), text=text
                )
                for problem in left.get(text, problems)
            ]
    return batch


def _event_in(text: bytes, zone: str | None) -> Event | None:
    """The event in JSON that strict decoding refused, or None if that is no JSON object. Raises Malformed."""
    try:
        text.decode()
        fields = msgspec.json.decode(text)
    except UnicodeError:
        raise Malformed([Problem(NOT_TEXT, match=match_in(text))]) from None
    except (msgspec.DecodeError, RecursionError):
        return None
    return _respeller()(fields, zone) if isinstance(fields, dict) else None


@cache
def _respeller() -> Callable[[Mapping[str, Any], str | None], Event]:
    # Loading every game's spellings would add a tenth to the start, and a clean record needs none.
    from events.files.readers.respelling import respelt

    return respelt


def closing_count(text: bytes) -> Any:
    """The n of `{"end": n}`, or None for any other text."""
    found = _CLOSING.fullmatch(text)
    if found is None:
        return None
    from events.files.spelling import number

    return number(found[1].strip(b'"').decode(errors="replace"))


def _miscount(stated: Any, found: int, refused: int) -> str | None:
    """What is wrong with a closing count, if anything. A line that was refused may have been an event."""
    if not isinstance(stated, int) or stated < 0:
        return Sentence(
            f"the closing count must be a whole number, not {stated!r}",
            f"结尾计数必须是整数，而不是 {stated!r}",
        )
    if found <= stated <= found + refused:
        return None
    cause = (
        Sentence("some are missing", "有事件缺失")
        if found < stated
        else Sentence("some were added", "多出了事件")
    )
    message = Sentence(
        "the closing count says {:,} events, but there are {:,}: {}",
        "结尾计数为 {:,} 条事件，实有 {:,} 条：{}",
    )
    return message.fill(stated, found, cause)


class Batcher:
    """The batch being filled from one file."""

    def __init__(self, source: str, zone: str | None, *, undecoded: bool = False) -> None:
        self.source = source
        self.zone = zone
        self._undecoded = undecoded
        # Events, and refused lines, since the last closing count.
        self._count = self._refused = 0
        # Whether having no events is no mistake: the file was an export, and says how many it has.
        self.known_empty = False
        self._events: list[Event] = []
        self._lines: list[bytes] = []
        self._numbers: list[int] = []
        self._problems: list[Problem] = []
        self._size = 0

    def add_json(self, text: bytes, line: int, *, as_it_came: bool = False) -> None:
        """Add one JSON object. `as_it_came` keeps its bytes, if they are in the record format."""
        if (stated := closing_count(text)) is not None:
            self.close_count(stated, line)
            return
        batch = _read_lines([text], self.source, line, self.zone)
        if batch.events:
            self._keep(batch.events[0], batch.lines[0] if as_it_came else encode(batch.events[0]), line)
        else:
            self.refuse(batch.problems, line, text)

    def add_fields(self, fields: Mapping[str, Any], line: int, zone: str | None = None) -> None:
        try:
            event = _respeller()(fields, zone or self.zone)
        except Malformed as refusal:
            self.refuse(refusal.problems, line, as_line(fields))
        else:
            self._keep(event, encode(event), line)

    def read_block(self, block: bytes, first_number: int) -> Batch | None:
        """A block as a batch of its own, if it holds nothing but events in the record format."""
        if self._undecoded and (pieces := pieces_of(block)):
            numbers = range(first_number, first_number + sum(piece.size for piece in pieces))
            self._count += len(numbers)
            return Batch(self.source, [], [], numbers, undecoded=pieces)
        if batch := decode_block(block, self.source, first_number):
            self._count += len(batch.events)
        return batch

    def read_lines(self, lines: list[bytes], first_number: int) -> Batch:
        """Whole lines as a batch of their own."""
        batch = _read_lines(lines, self.source, first_number, self.zone)
        self._count += len(batch.events)
        self._refused += len({problem.line for problem in batch.problems})
        return batch

    def close_count(self, stated: Any, line: int) -> None:
        if wrong := _miscount(stated, self._count, self._refused):
            self.refuse([Problem(wrong, field="end")], line)
        self._count, self._refused, self.known_empty = 0, 0, True

    def refuse(self, problems: Iterable[Problem], line: int | None, text: bytes | None = None) -> None:
        match = match_in(text) if text else None
        text = text and re.sub(rb"\r?\n[ \t]*", b"", text[: MAX_LINE_BYTES + 1])
        self._size += len(text or b"")
        self._refused += 1
        self._problems += [
            replace(problem, source=self.source, line=line, match=problem.match or match, text=text)
            for problem in problems
        ]

    @property
    def full(self) -> bool:
        return len(self._events) + len(self._problems) >= _BATCH_EVENTS or self._size >= _BATCH_BYTES

    def take(self) -> Batch:
        batch = Batch(self.source, self._events, self._lines, self._numbers, self._problems)
        self._events, self._lines, self._numbers, self._problems, self._size = [], [], [], [], 0
        return batch

    def _keep(self, event: Event, text: bytes, line: int) -> None:
        self._count += 1
        self._events.append(event)
        self._lines.append(text)
        self._numbers.append(line)
        self._size += len(text)


def as_line(fields: Mapping[str, Any]) -> bytes | None:
    """Fields that were refused, as a line that can be put right and read again."""
    try:
        text = json.dumps(fields, ensure_ascii=False, separators=(",", ":"), default=str)
    except (ValueError, RecursionError):
        return None
    return text.encode(errors="replace")
