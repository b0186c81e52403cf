"""A large input kept on disk, sorted by match."""

import marshal
import os
from collections.abc import Iterable, Iterator
from itertools import chain, groupby, islice, starmap
from operator import attrgetter
from typing import IO

from msgspec.structs import astuple

from events.model.batch import Batch
from events.store.arrivals import Arrival, arrivals_in

# The lines that may wait in memory for more of their matches.
HELD_BYTES = 4 << 20
# Spooling a match's share of a batch has a fixed cost, which this many events make small.
EVENTS_PER_SHARE = 10
BATCHES_JOINED = 12

# An offset and a size.
Place = tuple[int, int]


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        # Each match's last piece in the file. A piece says where the one before it is.
        self._last: dict[str, Place | None] = {}
        self._held: dict[str, list[Arrival]] = {}
        self._held_bytes = 0

    def matches(self) -> list[str]:
        """In order of first appearance."""
        return list(self._last)

    def add(self, batch: Batch) -> Iterable[Arrival]:
        """Gives each match's share of the batch."""
        if self._held_bytes > HELD_BYTES:
            for match, shares in self._held.items():
                self._last[match] = self.write(marshal.dumps((self._last[match], list(map(astuple, shares)))))
            self._held, self._held_bytes = {}, 0
        arrivals = arrivals_in(batch)
        for match, arrival in arrivals.items():
            self._last.setdefault(match, None)
            self._held.setdefault(match, []).append(arrival)
        self._held_bytes += sum(map(len, batch.lines))
        return arrivals.values()

    def load(self, match: str, earlier: Arrival | None = None) -> Arrival:
        """A match's events as they came, after any `earlier` ones. The caller may change them."""
        pieces, place = [self._held.get(match, [])], self._last[match]
        while place:
            place, fields = marshal.loads(self.read(place))
            pieces.append(list(starmap(Arrival, fields)))
        in_order = chain.from_iterable(reversed(pieces))
        whole = earlier or next(in_order).copy()
        for share in in_order:
            whole.extend(share)
        return whole

    def take(self, match: str, earlier: Arrival | None = None) -> Arrival:
        """`load`, and forget the match."""
        whole = self.load(match, earlier)
        del self._last[match]
        self._held_bytes -= sum(sum(map(len, share.lines)) for share in self._held.pop(match, ()))
        return whole

    def write(self, content: bytes) -> Place:
        place = self._file.tell(), self._file.write(content)
        self._file.flush()
        return place

    def read(self, place: Place) -> bytes:
        """Several threads or processes may read at once."""
        offset, size = place
        return os.pread(self._file.fileno(), size, offset)


def joined_batches(batches: Iterable[Batch]) -> Iterator[Batch]:
    """The same input, with batches joined where a busy server's log gives each match only a line or two."""
    for (source, foreign), alike in groupby(batches, attrgetter("source", "foreign")):
        # The inner loop takes its batches from the same iterator. A problem is passed on at once.
        for first in alike:
            if foreign or first.problems or len(first.events) >= EVENTS_PER_SHARE * len(first.by_match()):
                yield first
                continue
            numbers = list(first.numbers)
            runs = {match: list(run) for match, run in first.by_match().items()}
            joined = Batch(source, list(first.events), list(first.lines), numbers, runs=runs)
            for batch in islice(alike, BATCHES_JOINED - 1):
                joined.events += batch.events
                joined.lines += batch.lines
                numbers += batch.numbers
                for match, run in batch.by_match().items():
                    runs.setdefault(match, []).extend(run)
                if batch.problems:
                    joined.problems = batch.problems
                    break
            yield joined
