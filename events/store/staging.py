"""An import's matches, each whole on disk and ready to be stored. Nothing here needs the database."""

import os
import pickle
from collections.abc import Iterable
from typing import IO, NamedTuple

from events.model.batch import Batch
from events.store.arrivals import Arrival
from events.store.packed_arrivals import PackedArrival, is_sound, packed, unpacked
from events.store.spool import Spool


class Staged(NamedTuple):
    events: int
    # Whether only the store could object to it.
    sound: bool
    descriptor: int
    offset: int
    size: int

    def load(self) -> Arrival | PackedArrival:
        # These are bytes that `stage` wrote, never input.
        arrival: Arrival | PackedArrival = pickle.loads(os.pread(self.descriptor, self.size, self.offset))
        return arrival

    def as_it_came(self) -> Arrival:
        return unpacked(self.load())


def stage(batches: Iterable[Batch], file: IO[bytes]) -> dict[str, Staged]:
    """Each match, in order of first appearance. One that ends is packed at once, while it is in memory."""
    spool = Spool(file)
    staged: dict[str, Staged] = {}

    def put_down(match: str) -> None:
        arrival = spool.take(match, staged[match].as_it_came() if match in staged else None)
        sound = is_sound(arrival)
        place = spool.write(pickle.dumps(packed(arrival) if sound else arrival))
        staged[match] = Staged(len(arrival.seqs), sound, file.fileno(), *place)

    for batch in batches:
        for match in spool.add(batch):
            # Whatever follows a first ending waits for the input's end, so no match is packed over and over.
            if match not in staged:
                put_down(match)
    for match in spool.matches():
        if match in spool:
            put_down(match)
    return {match: staged[match] for match in spool.matches()}
