"""An arrival compressed ahead of its transaction, in case the match is new to the store."""

import pickle
from typing import NamedTuple

from msgspec.structs import replace

from events.model.decode import decode_stored
from events.model.types import MatchStarted
from events.store.arrivals import Arrival
from events.store.frames import decompress
from events.store.packing import LONGEST_PACKED, NewPack, new_pack


class PackedArrival(NamedTuple):
    match: str
    first_line: bytes
    pack: NewPack
    repeated: int
    # The arrival less its lines. Only a match that the store knows, or one with a problem, needs it.
    rest: bytes

    def started(self) -> MatchStarted:
        [start] = decode_stored([self.first_line])
        assert isinstance(start, MatchStarted)
        return start


def is_sound(arrival: Arrival) -> bool:
    """Whether it begins its match and is in order, with no event of another game."""
    start = None if arrival.odd_starts or not arrival.in_order() else arrival.started()
    return start is not None and arrival.games <= {start.game}


def packed(arrival: Arrival) -> Arrival | PackedArrival:
    """Of one that is in order and checked against itself. It stays as it is unless it can open a pack."""
    if arrival.seqs[0] != 1 or len(arrival.seqs) > LONGEST_PACKED:
        return arrival
    return PackedArrival(
        arrival.match,
        arrival.lines[0],
        new_pack(arrival.seqs, arrival.lines),
        arrival.repeated,
        pickle.dumps(replace(arrival, lines=[])),
    )


def unpacked(arrival: Arrival | PackedArrival) -> Arrival:
    if isinstance(arrival, Arrival):
        return arrival
    rest: Arrival = pickle.loads(arrival.rest)
    return replace(rest, lines=decompress(arrival.pack.frame))
