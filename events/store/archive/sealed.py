"""Holding a pack's lines to the leaves that sealed them."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from events.model.limits import MAX_LINE_BYTES
from events.seal.formats import Head, Stream, leaf_body
from events.seal.tree import HASH_BYTES
from events.store.database import Connection
from events.zstd import zstd


@dataclass(slots=True)
class Leaves:
    """One match's leaves of events, as they were sealed: the first and last `seq` of each, and its head."""

    match: str = ""
    runs: list[tuple[int, int, Head]] = field(default_factory=list)

    def lines_of(self, frame: bytes, seqs: Sequence[int]) -> list[bytes] | None:
        """None unless the frame holds just the lines that were sealed with these numbers."""
        unpacker = zstd.ZstdDecompressor()
        try:
            text = unpacker.decompress(frame, len(seqs) * (MAX_LINE_BYTES + 1) + 1)
        except zstd.ZstdError:
            return None
        *lines, rest = text.split(b"\n")
        whole = unpacker.eof and not (rest or unpacker.unused_data) and len(lines) == len(seqs)
        return lines if whole and self._seal(lines, seqs) else None

    def _seal(self, lines: list[bytes], seqs: Sequence[int]) -> bool:
        stream, before = Stream(False, self.match), Head()
        proven: list[int] = []
        for first, last, head in self.runs:
            # A leaf of later events has none of these lines.
            start, end = bisect_left(seqs, first), bisect_right(seqs, last)
            if start < end:
                if before.extended(stream, seqs[start], leaf_body(lines[start:end])) != head:
                    return False
                proven += seqs[start:end]
            before = head
        return sorted(proven) == list(seqs)


def leaves_of(connection: Connection, numbers: Collection[int]) -> dict[int, Leaves]:
    query = """
        SELECT no, match, first, last, number, hashes FROM matches, LATERAL (
            SELECT * FROM leaves WHERE match_no = no AND NOT decisions OFFSET 0
        ) AS own WHERE no = ANY(%s::bigint[]) ORDER BY no, number
    """
    found: dict[int, Leaves] = defaultdict(Leaves)
    for no, match, first, last, number, hashes in connection.execute(query, [list(numbers)], binary=True):
        found[no].match = match
        found[no].runs.append((first, last, Head(max(number, 0), hashes[:HASH_BYTES])))
    return found
