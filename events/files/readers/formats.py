"""Which kind of text a file holds, told by its content."""

import re
from collections.abc import Iterator

from events.files.readers.batcher import Batcher
from events.files.readers.json_lines import read_json_lines
from events.files.readers.json_objects import object_end, read_objects
from events.files.readers.options import MAX_OBJECT_BYTES, Notice, ReadOptions, Unreadable
from events.files.readers.text import Chunks, as_utf8, peek
from events.languages import Sentence
from events.model.batch import Batch
from events.model.malformed import COLON

_HEAD = 64 << 10
_EVENT_KEYS = re.compile(rb'"(?:match|seq)"\s*:')


EMPTY = Sentence("is empty", "是空的")


class NotARecord(Unreadable):
    """A file is of no kind that holds events: `what` it is, and then any `advice`."""

    def __init__(self, what: Sentence, advice: Sentence | None = None, line: int | None = None) -> None:
        super().__init__(COLON.joined([what, advice] if advice else [what]), line)
        self.what = what


def read_text(chunks: Chunks, batcher: Batcher, options: ReadOptions, notice: Notice) -> Iterator[Batch]:
    chunks = as_utf8(chunks, notice)
    # A capture may begin with a long stretch of a message whose start is lost.
    for size in (_HEAD, MAX_OBJECT_BYTES):
        head, chunks = peek(chunks, size)
        if (reader := _reader_for(head, chunks, batcher, options, notice)) is not None:
            return reader
    if not head.strip():
        if len(head) < MAX_OBJECT_BYTES:
            raise NotARecord(EMPTY)
        return read_objects(chunks, batcher)
    if re.match(rb"\s*(?:\[\s*)?\{\s*\n|\s*\[\s*(?:\{|\Z)", head):
        return read_objects(chunks, batcher)
    # Pretty-printed, under a line that is no JSON.
    if re.search(rb'(?m)^[ \t\[]*\{\s*\n\s*"', head) and _EVENT_KEYS.search(head):
        return read_objects(chunks, batcher)
    if re.match(rb"\s*\{", head) or (re.search(rb"(?m)^[ \t]*\{", head) and _EVENT_KEYS.search(head)):
        return read_json_lines(chunks, batcher)
    raise NotARecord(
        Sentence("is not a record", "不是牌谱"),
        Sentence(
            "expected JSON events, a sheet whose header has the columns match, seq and type, "
            "or a client's capture",
            "应为 JSON 事件、表头含 match、seq 和 type 列的表格，或客户端日志",
        ),
        line=1,
    )


def _reader_for(
    head: bytes, chunks: Chunks, batcher: Batcher, options: ReadOptions, notice: Notice
) -> Iterator[Batch] | None:
    """The reader for a text that begins so, if its kind is certain."""
    has_events = _EVENT_KEYS.search(head) is not None
    lines = [line for line in map(bytes.strip, head[: 2 * _HEAD].splitlines()[:50]) if line]
    if has_events and _is_json_lines(lines):
        return read_json_lines(chunks, batcher)
    if re.match(rb"\s*\[\s*\]\s*\Z", head) or (
        has_events
        and re.match(rb"\s*(?:\[\s*)?\{", head)
        and not re.search(rb"\}\t+\S", lines[0] if lines else b"")
    ):
        return read_objects(chunks, batcher)

    from events.files.readers.delimited import read_delimited, separator_of
    from events.files.readers.foreign import foreign_logs

    if separator := separator_of(head):
        return read_delimited(chunks, separator, batcher, notice)
    for log in foreign_logs():
        if log.recognises(head):
            return log.read(chunks, batcher.source, options, notice)
    return None


def _is_json_lines(lines: list[bytes]) -> bool:
    """Whether at least half of the lines are one object each, in no array."""
    if not lines or re.match(rb"\[\s*(?:\{|$)", lines[0]):
        return False
    return 2 * sum(line.startswith(b"{") and object_end(line, 0) == len(line) for line in lines) >= len(lines)
