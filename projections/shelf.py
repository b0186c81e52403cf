"""Where the verifier keeps tables. A finished one is packed, not dropped: a late event may yet come."""

import pickle
import zlib
from itertools import islice

from projections.games.table import Table

# Tables that are packed together share their field names, and compress as one.
CRATE_SIZE = 64
FIRST_ROOM = 2048


class Shelf:
    def __init__(self) -> None:
        self._playing: dict[str, Table] = {}
        # Tables with no deal open, the longest idle first. Past `_room`, those are packed.
        self._resting: dict[str, Table] = {}
        self._room = FIRST_ROOM
        self._crates: dict[str, bytes] = {}

    def put(self, match: str, table: Table) -> None:
        if table.in_deal:
            self._playing[match] = table
            return
        self._resting[match] = table
        if len(self._resting) > self._room:
            idle = {name: self._resting.pop(name) for name in list(islice(self._resting, CRATE_SIZE))}
            crate = zlib.compress(pickle.dumps(idle, pickle.HIGHEST_PROTOCOL), level=1)
            self._crates.update(dict.fromkeys(idle, crate))

    def take(self, match: str) -> Table:
        """Remove a match's table and give it."""
        if match in self._playing:
            return self._playing.pop(match)
        if match not in self._resting:
            # These are bytes that `put` made, never input.
            woken: dict[str, Table] = pickle.loads(zlib.decompress(self._crates[match]))
            for name in woken:
                del self._crates[name]
            self._resting.update(woken)
            # It was packed too soon. With more room, no order of input makes the shelf thrash.
            self._room += CRATE_SIZE
        return self._resting.pop(match)
