"""An input sorted by match, and checked against itself and against what is stored."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import lt

from msgspec import Struct

from events.model.batch import Batch
from events.model.decode import decode_stored
from events.model.malformed import Problem
from events.model.sameness import differing_field, foreign_field
from events.model.types import Event, MatchStarted


class Arrival(Struct, gc=False):
    """One match's share of an input. The first four lists run in step."""

    match: str
    seqs: list[int]
    lines: list[bytes]
    numbers: list[int]
    sources: list[str | None]
    # The games that these events belong to alone.
    games: set[str]
    foreign: bool = False
    # How many events were dropped because they were known already.
    repeated: int = 0
    # Whether a `match_started` may stand elsewhere than at seq 1.
    odd_starts: bool = False

    def extend(self, later: "Arrival") -> None:
        if self.foreign and later.foreign and later.seqs[0] == 1:
            # The same deal from another seat: its `dealt` differs, and it must not count twice.
            self.repeated += len(later.seqs)
            return
        self.seqs += later.seqs
        self.lines += later.lines
        self.numbers += later.numbers
        self.sources += later.sources
        self.games |= later.games
        self.odd_starts |= later.odd_starts

    def keep(self, places: Iterable[int]) -> None:
        """Keep the events at these places, in this order, and count the others as repeated."""
        places = list(places)
        self.repeated += len(self.seqs) - len(places)
        self.seqs = [self.seqs[place] for place in places]
        self.lines = [self.lines[place] for place in places]
        self.numbers = [self.numbers[place] for place in places]
        self.sources = [self.sources[place] for place in places]

    def problem(self, place: int, field: str | None, message: str) -> Problem:
        return Problem(message, self.sources[place], self.numbers[place], field, self.match)

    def started(self) -> MatchStarted | None:
        """Its `match_started`, once it is in order."""
        first = decode_stored(self.lines[:1])[0] if self.seqs[:1] == [1] else None
        return first if isinstance(first, MatchStarted) else None

    def put_in_order(self) -> list[Problem]:
        """Sort by `seq` and drop repeats. A late start is a problem, and so are two events with one `seq`."""
        seqs, problems = self.seqs, self._late_starts()
        if all(map(lt, seqs, islice(seqs, 1, None))):
            return problems
        first_places: dict[int, int] = {}
        for place, seq in enumerate(seqs):
            first = first_places.setdefault(seq, place)
            if field := difference(self.lines[first], self.lines[place]):
                message = (
                    f"match {self.match!r} has another event with seq {seq} on line {self.numbers[first]}"
                    + ("" if self.sources[first] == self.sources[place] else f" of {self.sources[first]}")
                )
                problems.append(self.problem(place, field, message))
        self.keep(first_places[seq] for seq in sorted(first_places))
        return problems

    def _late_starts(self) -> list[Problem]:
        return [
            self.problem(
                place, "seq", f"match_started must be seq 1 of match {self.match!r}, not {event.seq}"
            )
            for place, event in enumerate(decode_stored(self.lines) if self.odd_starts else ())
            if isinstance(event, MatchStarted) and event.seq != 1
        ]

    def of_other_games(self, game: str) -> Iterator[Problem]:
        if self.games - {game}:
            for place, event in enumerate(decode_stored(self.lines)):
                if field := foreign_field(event, game):
                    message = f"this is a {event.only_in} event, and match {self.match!r} is {game}"
                    yield self.problem(place, field, message)


def difference(line: bytes, other: bytes) -> str | None:
    """The field in which two lines' events differ, if they do."""
    return None if line == other else differing_field(*decode_stored([line, other]))


def arrivals_in(batch: Batch) -> dict[str, Arrival]:
    # A server's log has the tables' moves mixed, so nothing is done for each run of one match.
    places_of = defaultdict(list)
    for place, event in enumerate(batch.events):
        places_of[event.match].append(place)
    return {match: _arrival(batch, match, places) for match, places in places_of.items()}


def _arrival(batch: Batch, match: str, places: list[int]) -> Arrival:
    events = [batch.events[place] for place in places]
    later_kinds: set[type[Event]] = set(map(type, events[1:] if events[0].seq == 1 else events))
    return Arrival(
        match,
        seqs=[event.seq for event in events],
        lines=[batch.lines[place] for place in places],
        numbers=[batch.numbers[place] for place in places],
        sources=[batch.source] * len(places),
        games={kind.only_in for kind in (type(events[0]), *later_kinds) if kind.only_in},
        foreign=batch.foreign,
        odd_starts=any(issubclass(kind, MatchStarted) for kind in later_kinds),
    )
