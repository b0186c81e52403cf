"""A large input kept on disk, sorted by match."""

import marshal
import os
from itertools import chain, starmap
from typing import IO, Any

from msgspec.structs import astuple

from events.model.batch import Batch
from events.model.types import MatchEnded
from events.store.arrivals import Arrival, arrival_of, arrivals_in

# The lines that may wait in memory for more of their matches.
HELD_BYTES = 4 << 20
# A match's share of a batch has a fixed cost. Where a sample has fewer events than this in each,
# they are taken one by one.
EVENTS_PER_SHARE = 10
SAMPLE = 100

# An offset and a size.
Place = tuple[int, int]


class Spool:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        # Each match's last piece in the file. A piece says where the one before it is.
        self._last: dict[str, Place | None] = {}
        self._held: dict[str, list[Arrival]] = {}
        # Later than those: five values in a row for each event, in the order of `arrival_of`.
        self._single: dict[str, list[Any]] = {}
        self._held_bytes = 0

    def __contains__(self, match: str) -> bool:
        """Whether it has events of this match that have not been taken."""
        return match in self._single or match in self._held or self._last.get(match) is not None

    def matches(self) -> list[str]:
        """In order of first appearance."""
        return list(self._last)

    def add(self, batch: Batch) -> list[str]:
        """Gives the matches that have a `match_ended` in this batch."""
        if self._held_bytes > HELD_BYTES:
            self._spill()
        self._held_bytes += sum(map(len, batch.lines))
        sample = [event.match for event in batch.events[:SAMPLE]]
        if not batch.foreign and len(sample) < EVENTS_PER_SHARE * len(set(sample)):
            return self._add_singly(batch)
        arrivals = arrivals_in(batch)
        for match, arrival in arrivals.items():
            self._last.setdefault(match, None)
            self._held.setdefault(match, self._shares(match)).append(arrival)
        return [match for match, arrival in arrivals.items() if arrival.ends]

    def load(self, match: str, earlier: Arrival | None = None) -> Arrival:
        """A match's events as they came, after any `earlier` ones. The caller may change them."""
        pieces, place = [self._shares(match)], self._last[match]
        while place:
            place, fields = marshal.loads(self.read(place))
            pieces.append(list(starmap(Arrival, fields)))
        in_order = chain.from_iterable(reversed(pieces))
        whole = earlier or next(in_order).copy()
        for share in in_order:
            whole.extend(share)
        return whole

    def take(self, match: str, earlier: Arrival | None = None) -> Arrival:
        """`load`, and forget the events."""
        whole = self.load(match, earlier)
        self._last[match] = None
        self._held_bytes -= sum(sum(map(len, share.lines)) for share in self._held.pop(match, ()))
        return whole

    def write(self, content: bytes) -> Place:
        place = self._file.tell(), self._file.write(content)
        self._file.flush()
        return place

    def read(self, place: Place) -> bytes:
        """Forked processes may read at once."""
        offset, size = place
        return os.pread(self._file.fileno(), size, offset)

    def _add_singly(self, batch: Batch) -> list[str]:
        """A busy server's log gives each match only a line or two at a time."""
        single, source, ended = self._single, batch.source, []
        for event, line, number in zip(batch.events, batch.lines, batch.numbers, strict=True):
            match, kind = event.match, type(event)
            if (values := single.get(match)) is None:
                values = single[match] = []
                self._last.setdefault(match, None)
            values += event.seq, kind, line, number, source
            if kind is MatchEnded:
                ended.append(match)
        return ended

    def _shares(self, match: str) -> list[Arrival]:
        """Those in memory."""
        if values := self._single.pop(match, None):
            share = arrival_of(match, values[0::5], values[1::5], values[2::5], values[3::5], values[4::5])
            self._held.setdefault(match, []).append(share)
        return self._held.get(match, [])

    def _spill(self) -> None:
        for match in [*self._held | self._single]:
            fields = list(map(astuple, self._shares(match)))
            self._last[match] = self.write(marshal.dumps((self._last[match], fields)))
        self._held, self._held_bytes = {}, 0
