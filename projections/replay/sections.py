"""A replay cut at each `dealt`, so that the next one can begin at the latest deal and not at the start."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from itertools import compress, count, pairwise
from operator import attrgetter

from events.games import of_each_game
from events.model.types import Dealt, Event, MatchStarted
from projections.games.table import Finding, Settlement
from projections.replay.bookmarks import Bookmark, LooseEnds

DEALT_TYPES = frozenset(
    kind
    for kinds in of_each_game("types", "EVENT_TYPES").values()
    for kind in kinds
    if issubclass(kind, Dealt)
)


@dataclass(frozen=True, slots=True)
class Section:
    """One deal, and what follows it up to the next `dealt`, be that after the match's end."""

    bookmark: Bookmark
    deal: int
    events: Sequence[Event]
    findings: list[Finding]
    settlements: list[Settlement]
    unchecked: list[str]
    # An earlier section's settlement, whose `settled` came in this one (H7).
    settled_late: Settlement | None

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
        self.table = bookmark.open(started, self.events)

    def time_of(self, seq: int) -> datetime:
        """An event's `at`, else the last one before it."""
        place = seq - self.bookmark.next_seq
        if place < 0 and (unsettled := self.bookmark.loose.unsettled) and unsettled[0] == seq:
            return unsettled[1]
        if place >= 0 and (own := self.events[place].at):
            return own
        timed = bisect_left(self._timed, place)
        return (timed and self.events[self._timed[timed - 1]].at) or self.bookmark.at

    def sections(self) -> Iterator[Section]:
        """Play the events, a section at a time."""
        table, events, bookmark = self.table, self.events, self.bookmark
        # Much quicker than `isinstance`, which goes through the events' metaclass.
        deals = [place for place, event in enumerate(events) if type(event) in DEALT_TYPES]
        cuts = deals if bookmark.carry else [0, *deals]
        loose = bookmark.loose
        for begin, end in pairwise([*cuts, len(events)]):
            marks, awaited = self._marks(), table.awaiting
            table.replay(events[begin:end])
            found = table.findings[marks[0] :], table.settlements[marks[1] :], table.unchecked[marks[2] :]
            late = awaited if awaited and awaited.settled_seq is not None else None
            section = Section(bookmark, table.deal, events[begin:end], *found, late)
            yield section
            if end < len(events):
                loose = self._loose_after(section, loose)
                bookmark = Bookmark.before(section.end, self.time_of(section.end - 1), table, loose)

    def _loose_after(self, section: Section, before: LooseEnds) -> LooseEnds:
        over_by = before.over_by or (section.end - 1 if self.table.ended else None)
        if awaiting := self.table.awaiting:
            return LooseEnds((awaiting.seq, self.time_of(awaiting.seq).astimezone(UTC)), over_by)
        # A table opened at a bookmark knows of an earlier settlement only if a `settled` is coming.
        return LooseEnds(None if section.settlements or section.settled_late else before.unsettled, over_by)

    @cached_property
    def _timed(self) -> list[int]:
        """The places of the events that have an `at`."""
        return list(compress(count(), map(attrgetter("at"), self.events)))

    def _marks(self) -> tuple[int, int, int]:
        return len(self.table.findings), len(self.table.settlements), len(self.table.unchecked)
