"""A replay cut at each `dealt`, so that the next one can begin at the latest deal and not at the start."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate, pairwise
from operator import attrgetter

import msgspec

from events.games import of_each_game
from events.model.types import Dealt, Event, MatchStarted
from projections.games import game_named
from projections.games.table import Finding, Settlement, Table

DEALT_TYPES = frozenset(
    kind
    for kinds in of_each_game("types", "EVENT_TYPES").values()
    for kind in kinds
    if issubclass(kind, Dealt)
)


@dataclass(frozen=True, slots=True)
class Bookmark:
    """A place where a replay can begin: a `dealt`, or seq 1."""

    seq: int
    # The last time known before it.
    at: datetime
    # `Table.carry` as JSON; None at seq 1.
    carry: bytes | None = None

    @property
    def next_seq(self) -> int:
        """The first event that a table opened here takes."""
        return max(self.seq, 2)

    def open(self, started: MatchStarted) -> Table:
        carry = msgspec.json.decode(self.carry) if self.carry else None
        return game_named(started.game).table(started, carry)


@dataclass(frozen=True, slots=True)
class Section:
    """One deal, and what follows it up to the next."""

    bookmark: Bookmark
    deal: int
    events: Sequence[Event]
    findings: list[Finding]
    settlements: list[Settlement]
    unchecked: list[str]

    @property
    def end(self) -> int:
        """The `seq` after its last event."""
        return self.bookmark.next_seq + len(self.events)


class Replay:
    """A table that takes a match's stored events from a bookmark on, as far as the first gap."""

    def __init__(self, started: MatchStarted, bookmark: Bookmark, events: list[Event]) -> None:
        first = bookmark.next_seq
        whole = bisect_left(range(len(events)), True, key=lambda place: events[place].seq != first + place)
        self.started = started
        self.bookmark = bookmark
        self.events = events[:whole]
        self.through = first + whole - 1
        self.missing_seq = self.through + 1 if whole < len(events) else None
        self.table = bookmark.open(started)

    def time_of(self, seq: int) -> datetime:
        """An event's `at`, else the last one before it."""
        place = seq - self.bookmark.next_seq
        return (place >= 0 and self.events[place].at) or self._times[place + 1]

    def sections(self) -> Iterator[Section]:
        """Play the events, a section at a time."""
        table, events, bookmark = self.table, self.events, self.bookmark
        # Much quicker than `isinstance`, which goes through the events' metaclass.
        deals = [place for place, event in enumerate(events) if type(event) in DEALT_TYPES]
        cuts = deals if bookmark.carry else [0, *deals]
        start, marks = 0, self._marks()
        for begin, end in pairwise([*cuts, len(events)]):
            table.replay(events[begin:end])
            # A deal after the match is over is skipped, so it begins nothing.
            if table.ended and end < len(events):
                continue
            found = table.findings[marks[0] :], table.settlements[marks[1] :], table.unchecked[marks[2] :]
            yield Section(bookmark, table.deal, events[start:end], *found)
            if end < len(events):
                seq = events[end].seq
                bookmark = Bookmark(seq, self.time_of(seq - 1), msgspec.json.encode(table.carry()))
                start, marks = end, self._marks()

    @cached_property
    def _times(self) -> list[datetime]:
        times = map(attrgetter("at"), self.events)
        return list(accumulate(times, lambda known, at: at or known, initial=self.bookmark.at))

    def _marks(self) -> tuple[int, int, int]:
        return len(self.table.findings), len(self.table.settlements), len(self.table.unchecked)
