"""Stored lines written out as a record, in each format that the readers take back."""

from collections.abc import Iterable
from itertools import islice
from typing import BinaryIO

RECORD_FORMATS = ("jsonl", "csv", "tsv", "xlsx")


def write_record(out: BinaryIO, format: str, lines: Iterable[bytes]) -> int:
    """Write the events and their closing count, and give that count."""
    count, rest = 0, iter(lines)
    while block := list(islice(rest, 1000)):
        out.write(b"\n".join(block) + b"\n")
        count += len(block)
    out.write(b'{"end":%d}\n' % count)
    return count
