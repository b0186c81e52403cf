"""Records as people have them, read as batches of events."""

import gzip
import io
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

from events.batch import Batch
from events.decode import decode_lines
from events.malformed import Problem
from events.readers.options import Notice, ReadOptions

__all__ = ["ReadOptions", "read_files", "read_stream"]


def read_files(
    paths: Sequence[str], options: ReadOptions, notice: Notice, progress: Callable[[int], None] | None = None
) -> Iterator[Batch]:
    for path in paths:
        if path == "-":
            yield from read_stream(sys.stdin.buffer, "standard input", options, notice)
            continue
        try:
            with open(path, "rb") as stream:
                yield from read_stream(stream, path, options, notice)
        except OSError as error:
            yield Batch(path, [], [], [], [Problem(error.strerror or str(error), path)])


def read_stream(stream: BinaryIO, name: str, options: ReadOptions, notice: Notice) -> Iterator[Batch]:
    text = io.BufferedReader(stream)  # type: ignore[type-var]
    if text.peek(2).startswith(b"\x1f\x8b"):
        text = io.BufferedReader(gzip.GzipFile(fileobj=text))  # type: ignore[arg-type]
    number = 1
    while block := text.read(1 << 18) + text.readline():
        lines = block.splitlines()
        if lines[-1].startswith(b'{"end"'):
            lines.pop()
        yield decode_lines(lines, name, number)
        number += len(lines)
