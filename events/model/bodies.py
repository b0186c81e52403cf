"""The events in an HTTP request's body: one, an array of them, or one on each line."""

from codecs import BOM_UTF8
from contextlib import suppress

import msgspec

from events.languages import Sentence
from events.model.batch import Batch
from events.model.decode import decode_lines
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Problem

# A body of nothing but bad lines is refused after this many.
_STRETCH = 1_000

_split_array = msgspec.json.Decoder(list[msgspec.Raw]).decode
_parse_keeping_numbers = msgspec.json.Decoder(float_hook=msgspec.Raw).decode


class _ClosingCount(msgspec.Struct, forbid_unknown_fields=True):
    end: int


def read_body(data: bytes, ndjson: bool) -> Batch:
    """Decode a body. In an array, an event's line is its position, counted from 1."""
    data = data.removeprefix(BOM_UTF8)
    start = data.lstrip()[:1]
    if not start:
        return _refusal(
            Problem(
                Sentence(
                    "the body is empty: send an event, an array of events, or one on each line",
                    "请求体为空：请发送一条事件、事件数组，或每行一条事件",
                )
            )
        )
    if ndjson:
        return _read_lines(data.rstrip(b"\r\n").splitlines())
    if start == b"[":
        try:
            return _read_objects(list(map(bytes, _split_array(data))))
        except (ValueError, RecursionError):
            from events.model.diagnosis import diagnose_array

            return _refusal(diagnose_array(data))
    line = data.rstrip(b"\r\n")
    if b"\n" not in line and b"\r" not in line:
        return decode_lines([line], None, 1)
    batch = _read_objects([line])
    if batch.problems and decode_lines([line.lstrip().partition(b"\n")[0]], None, 1).events:
        return _refusal(
            Problem(
                Sentence(
                    "to send an event on each line, use the type application/x-ndjson",
                    "每行一条事件时，请使用 application/x-ndjson 类型",
                ),
                line=2,
            )
        )
    return batch


def _read_lines(lines: list[bytes]) -> Batch:
    try:
        promised = msgspec.json.decode(lines[-1], type=_ClosingCount).end
    except (ValueError, RecursionError):
        return _decode(lines)
    batch = _decode(lines[:-1])
    if not batch.problems and promised != len(batch.events):
        message = Sentence(
            f"the closing count is {promised}, but {len(batch.events)} events came before it",
            f"结尾计数为 {promised}，但此前有 {len(batch.events)} 条事件",
        )
        batch.problems.append(Problem(message, line=len(lines), field="end"))
    return batch


def _read_objects(texts: list[bytes]) -> Batch:
    batch = _decode(texts)
    batch.lines = list(map(_compact, batch.lines))
    return batch


def _compact(text: bytes) -> bytes:
    """A well-formed event as one line of UTF-8, with its keys and numbers as they were written."""
    if b"\\u" in text:
        with suppress(ValueError, RecursionError):
            return msgspec.json.encode(_parse_keeping_numbers(text))
    return msgspec.json.format(text, indent=-1)


def _decode(lines: list[bytes]) -> Batch:
    numbers: list[int] = []
    whole = Batch(None, [], [], numbers)
    for start in range(0, len(lines), _STRETCH):
        part = decode_lines(lines[start : start + _STRETCH], None, start + 1)
        whole.events += part.events
        whole.lines += part.lines
        whole.problems += part.problems
        numbers += part.numbers
        if len(whole.problems) > MAX_PROBLEMS:
            break
    return whole


def _refusal(problem: Problem) -> Batch:
    return Batch(None, [], [], [], [problem])
