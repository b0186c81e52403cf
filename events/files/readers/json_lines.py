"""JSON Lines, a block at a time. A clean block costs no Python work for each line."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain

from events.files.readers.batcher import Batcher, closing_count
from events.files.readers.json_objects import object_end, read_objects
from events.files.readers.text import Chunks, line_blocks
from events.languages import Sentence
from events.model.batch import Batch
from events.model.limits import MAX_LINE_BYTES
from events.model.malformed import Problem

# Every event is longer than this, and a closing count is shorter.
_SHORT = 33


def read_json_lines(chunks: Chunks, batcher: Batcher) -> Iterator[Batch]:
    first = 1
    blocks = line_blocks(chunks)
    for block in blocks:
        if BOM_UTF8[:1] in block:
            # Files that were joined keep their BOMs.
            block = block.removeprefix(BOM_UTF8).replace(b"\n" + BOM_UTF8, b"\n") or b"\n"
        if batch := batcher.read_block(block, first):
            first += len(batch.numbers)
            yield batch
            continue
        lines = block.splitlines()
        if min(map(len, lines)) >= _SHORT and block.endswith(b"\n"):
            yield batcher.read_lines(lines, first)
        elif block.isspace():
            pass
        elif _turns_pretty(block):
            yield from read_objects(chain([block], blocks), batcher, first)
            return
        else:
            yield from _read_closely(lines, first, batcher, ended=block.endswith((b"\n", b"\r")))
        first += len(lines)


def _turns_pretty(block: bytes) -> bool:
    """Whether a pretty-printed object starts on one of these lines, as in files that were joined."""
    return re.search(rb'(?m)^\{\r?\n\s*"', block) is not None


def _read_closely(lines: list[bytes], first: int, batcher: Batcher, *, ended: bool) -> Iterator[Batch]:
    """Read a block that may hold closing counts, or stop inside its last line."""
    start = 0
    for index, line in enumerate(lines):
        if len(line) < _SHORT and (stated := closing_count(line)) is not None:
            yield batcher.read_lines(lines[start:index], first + start)
            batcher.close_count(stated, first + index)
            yield batcher.take()
            start = index + 1
    last = lines[-1].strip()
    if not ended and last.startswith(b"{") and len(last) <= MAX_LINE_BYTES and object_end(last, 0) is None:
        yield batcher.read_lines(lines[start:-1], first + start)
        batcher.refuse(
            [Problem(Sentence("the file is cut off inside this line", "文件在此行中断"))],
            first + len(lines) - 1,
            last,
        )
        yield batcher.take()
    else:
        yield batcher.read_lines(lines[start:], first + start)
