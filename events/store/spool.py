"""A large input kept on disk while it is checked, in lots that each hold all the events of a few matches."""

import marshal
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, islice
from operator import attrgetter
from typing import IO

from msgspec.structs import astuple

from events.model.batch import Batch
from events.store.arrivals import Arrival, arrivals_in

# A lot is one transaction, and is in memory at once.
MATCHES_PER_LOT = 100
EVENTS_PER_LOT = 20_000
# Spooling a match's share of a batch has a fixed cost, which this many events make small.
EVENTS_PER_SHARE = 10
BATCHES_JOINED = 12


@dataclass(slots=True)
class Lot:
    matches: int = 0
    events: int = 0
    # The offset and size of each of its pieces in the file.
    pieces: list[tuple[int, int]] = field(default_factory=list)


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self.lots = [Lot()]
        self.lot_of: dict[str, int] = {}
        self._file = file

    def add(self, batch: Batch) -> None:
        pieces = defaultdict(list)
        for match, arrival in arrivals_in(batch).items():
            if match not in self.lot_of:
                if self.lots[-1].matches >= MATCHES_PER_LOT or self.lots[-1].events >= EVENTS_PER_LOT:
                    self.lots.append(Lot())
                self.lot_of[match] = len(self.lots) - 1
                self.lots[-1].matches += 1
            self.lots[self.lot_of[match]].events += len(arrival.seqs)
            pieces[self.lot_of[match]].append(astuple(arrival))
        for number, piece in pieces.items():
            self.lots[number].pieces.append((self._file.tell(), self._file.write(marshal.dumps(piece))))
        self._file.flush()

    def load(self, lot: Lot) -> list[Arrival]:
        """Several threads may load at once."""
        arrivals: dict[str, Arrival] = {}
        for offset, size in lot.pieces:
            for fields in marshal.loads(os.pread(self._file.fileno(), size, offset)):
                arrival = Arrival(*fields)
                if arrivals.setdefault(arrival.match, arrival) is not arrival:
                    arrivals[arrival.match].extend(arrival)
        return list(arrivals.values())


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
