"""Where the verifier keeps tables. A finished one is packed, not dropped: a late event may yet come."""

import zlib
from itertools import islice
from typing import Any

from projections.games.table import Table

# Tables that are packed together share their field names, and compress as one.
CRATE_SIZE = 64
FIRST_ROOM = 2048

Settlements = list[dict[str, Any]]


class IdleTables:
    def __init__(self, shares: int = 1) -> None:
        """Where so many processes share an input, they share the room too."""
        self._playing: dict[str, Table] = {}
        # Tables with no deal open, the longest idle first. Past `_room`, those are packed.
        self._resting: dict[str, Table] = {}
        self._room = FIRST_ROOM // shares
        self._crates: dict[str, bytes] = {}
        # The settlements that a table gave up when it was packed. Its own `totals` no longer count them.
        self._earlier: dict[str, Settlements] = {}

    def put(self, match: str, table: Table) -> None:
        if table.in_deal:
            self._playing[match] = table
            return
        self._resting[match] = table
        if len(self._resting) > self._room:
            self._pack(list(islice(self._resting, CRATE_SIZE)))

    def take(self, match: str) -> Table:
        """Remove a match's table, to be put back."""
        if match in self._playing:
            return self._playing.pop(match)
        if match not in self._resting:
            self._unpack(self._crates[match])
        return self._resting.pop(match)

    def close(self, match: str) -> tuple[Table, Settlements]:
        """Remove a match for good: its table, and all its settlements as the report shows them."""
        table = self.take(match)
        return table, self._earlier.pop(match, []) + [each.report() for each in table.settlements]

    def _pack(self, matches: list[str]) -> None:
        import pickle  # Only a long input gets this far.

        contents = {}
        for match in matches:
            table = self._resting.pop(match)
            # A settlement's working is most of a table. Only one that awaits its `settled` can still change.
            final = [each.report() for each in table.settlements if each is not table.awaiting]
            del table.settlements[: len(final)]
            contents[match] = (table, self._earlier.pop(match, []) + final)
        crate = zlib.compress(pickle.dumps(contents, pickle.HIGHEST_PROTOCOL), level=1)
        self._crates.update(dict.fromkeys(matches, crate))

    def _unpack(self, crate: bytes) -> None:
        import pickle

        # These are bytes that `_pack` made, never input.
        for match, (table, earlier) in pickle.loads(zlib.decompress(crate)).items():
            self._resting[match], self._earlier[match] = table, earlier
            del self._crates[match]
        # It was packed too soon. With more room, no order of input makes this thrash.
        self._room += CRATE_SIZE
