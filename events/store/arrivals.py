"""An input sorted by match, and checked against itself and against what is stored."""

from collections.abc import Iterable, Iterator
from itertools import groupby, islice
from operator import attrgetter, lt

from msgspec import Struct

from events.batch import Batch
from events.decode import decode_stored
from events.malformed import Problem
from events.sameness import differing_field, foreign_field
from events.types import Event, MatchStarted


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
        """Sort by `seq` and drop repeats; two different events with one `seq` are a problem."""
        seqs = self.seqs
        if all(map(lt, seqs, islice(seqs, 1, None))):
            return []
        problems = []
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
    arrivals: dict[str, Arrival] = {}
    seqs = list(map(attrgetter("seq"), batch.events))
    start = 0
    for match, group in groupby(batch.events, attrgetter("match")):
        classes: list[type[Event]] = list(map(type, group))
        end = start + len(classes)
        games = {kind.only_in for kind in set(classes) if kind.only_in}
        numbers, sources = list(batch.numbers[start:end]), [batch.source] * len(classes)
        run = Arrival(match, seqs[start:end], batch.lines[start:end], numbers, sources, games, batch.foreign)
        if arrivals.setdefault(match, run) is not run:
            arrivals[match].extend(run)
        start = end
    return arrivals
