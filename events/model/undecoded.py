"""Lines of the record format, told apart by match at a fraction of the cost of decoding them."""

import re
from io import BytesIO
from operator import attrgetter
from typing import NamedTuple

import msgspec

# More runs than this in one block are quicker to find line by line.
_MOST_RUNS = 40
# How far past a line the next of its run is looked for.
_REACH = 8 << 10
_MATCH = re.compile(rb'"match" ?: ?"([^"\\]+)"')


class Piece(NamedTuple):
    """Whole lines, and the match that each seems to belong to: one for all, or one for each."""

    text: bytes
    size: int
    matches: list[str]

    @property
    def is_run(self) -> bool:
        return len(self.matches) == 1


class _Named(msgspec.Struct, gc=False):
    match: str


_read_names = msgspec.json.Decoder(_Named).decode_lines


def pieces_of(block: bytes) -> list[Piece] | None:
    """The block in pieces, if each line ends and seems to be an event. Only decoding can make sure."""
    if not block.endswith(b"\n"):
        return None
    pieces: list[Piece] = []
    start = 0
    while start < len(block) and len(pieces) < _MOST_RUNS and (run := _run_at(block, start)):
        pieces.append(run)
        start += len(run.text)
    if rest := block[start:]:
        matches = matches_in(rest)
        if matches is None or len(matches) != _count_lines(rest):
            return None
        pieces.append(Piece(rest, len(matches), matches))
    return pieces


def matches_in(text: bytes) -> list[str] | None:
    """The `match` of each JSON object, or None if anything else is there."""
    try:
        return list(map(attrgetter("match"), _read_names(text)))
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None


def lines_of(text: bytes) -> list[bytes]:
    """With their ends. This finds them three times as fast as `split`."""
    return BytesIO(text).readlines()


def _run_at(block: bytes, start: int) -> Piece | None:
    """The lines of the match at `start`, if no other comes between them."""
    end = second = block.index(b"\n", start) + 1
    named = _MATCH.search(block, start, second)
    if named is None:
        return None
    while (last := block.rfind(named[0], end, end + _REACH)) >= 0:
        end = block.index(b"\n", last) + 1
    # A lone line is a sign of interleaved tables, unless it ends a run of the block before.
    if start and end == second:
        return None
    text = block[start:end]
    size = _count_lines(text)
    return Piece(text, size, [named[1].decode(errors="replace")]) if text.count(named[0]) == size else None


def _count_lines(text: bytes) -> int:
    # Four times as fast as `count`, which looks at one byte at a time.
    return len(text) - len(text.replace(b"\n", b""))
