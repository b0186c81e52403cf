"""Bookmarks: the places where a replay can begin, so that none has to begin at the match's start."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime

import msgspec

from events.model.types import Event, MatchStarted, Settled
from projections.games import game_named
from projections.games.table import Settlement, Table


class LooseEnds(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a `dealt` leaves unfinished behind it. A bookmark keeps where that is, and replays it at need."""

    # The settlement that a `settled` would still belong to (H7): its `seq` and its time.
    unsettled: tuple[int, datetime] | None = None
    # If the match is over, the last `seq` before the server dealt on.
    over_by: int | None = None


_read_loose = msgspec.json.Decoder(LooseEnds).decode


@dataclass(frozen=True, slots=True)
class Bookmark:
    """A `dealt`, or seq 1."""

    seq: int
    # The last time known before it.
    at: datetime
    # `Table.carry` and `LooseEnds` as one JSON object; None at seq 1.
    carry: bytes | None = None
    # Replays the settlement at an earlier `seq`. Only a bookmark that was read from the store has it.
    recall: Callable[[int], Settlement] | None = field(default=None, compare=False)

    @classmethod
    def before(cls, seq: int, at: datetime, table: Table, loose: LooseEnds) -> "Bookmark":
        """At the `dealt` that `table` is about to take."""
        return cls(seq, at, msgspec.json.encode(table.carry() | msgspec.to_builtins(loose)))

    @property
    def next_seq(self) -> int:
        """The first event that a table opened here takes."""
        return max(self.seq, 2)

    @property
    def loose(self) -> LooseEnds:
        return _read_loose(self.carry) if self.carry else LooseEnds()

    def open(self, started: MatchStarted, events: Sequence[Event] = ()) -> Table:
        """A table that is ready for `events`, which begin here.

        If one of them may be a late `settled`, its settlements begin with the earlier one that awaits it.
        """
        carry = msgspec.json.decode(self.carry) if self.carry else None
        table, unsettled = game_named(started.game).table(started, carry), self.loose.unsettled
        if unsettled and self.recall and any(isinstance(event, Settled) for event in events):
            table.awaiting = self.recall(unsettled[0])
            table.settlements.append(table.awaiting)
        return table
