"""An input sorted by match, and checked against itself and against what is stored."""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import count, islice
from operator import lt

from msgspec import Struct
from msgspec.structs import astuple

from events.languages import Sentence
from events.model.batch import Batch
from events.model.decode import decode_stored
from events.model.malformed import Problem
from events.model.placement import misplaced_start, of_another_game
from events.model.sameness import differing_field
from events.model.types import Event, MatchEnded, MatchStarted

_TWO_EVENTS = Sentence(
    "match {0!r} has another event with seq {1} on {2}", "对局 {0!r} 在{2}另有一条序号为 {1} 的事件"
)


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
    # How many of those were not even compared, since the match's play has expired.
    expired: int = 0
    # Whether a `match_started` may stand elsewhere than at seq 1, or another event there.
    odd_starts: bool = False
    # Whether a `match_ended` is among them.
    ends: bool = False

    def copy(self) -> "Arrival":
        return Arrival(*map(copy, astuple(self)))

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
        self.ends |= later.ends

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

    def in_order(self) -> bool:
        return all(map(lt, self.seqs, islice(self.seqs, 1, None)))

    def put_in_order(self) -> list[Problem]:
        """Sort by `seq` and drop repeats. Gives its misplaced starts, and events that share a `seq`."""
        seqs, problems = self.seqs, self._misplaced_starts()
        if self.in_order():
            return problems
        first_places: dict[int, int] = {}
        for place, seq in enumerate(seqs):
            first = first_places.setdefault(seq, place)
            if field := difference(self.lines[first], self.lines[place]):
                where = Sentence("line {}", "第 {} 行").fill(self.numbers[first])
                if self.sources[first] != self.sources[place]:
                    where = Sentence("{0} of {1}", " {1} {0}").fill(where, self.sources[first])
                message = _TWO_EVENTS.fill(self.match, seq, where)
                problems.append(self.problem(place, field, message))
        self.keep(first_places[seq] for seq in sorted(first_places))
        return problems

    def _misplaced_starts(self) -> list[Problem]:
        events = decode_stored(self.lines) if self.odd_starts else ()
        return [self.problem(place, *why) for place, why in enumerate(map(misplaced_start, events)) if why]

    def of_other_games(self, game: str) -> Iterator[Problem]:
        if self.games - {game}:
            for place, event in enumerate(decode_stored(self.lines)):
                if why := of_another_game(event, game):
                    yield self.problem(place, *why)


def difference(line: bytes, other: bytes) -> str | None:
    """The field in which two lines' events differ, if they do."""
    return None if line == other else differing_field(*decode_stored([line, other]))


def arrivals_in(batch: Batch) -> dict[str, Arrival]:
    arrivals, start = {}, 0
    place_of: dict[int, int] = {}
    for match, run in batch.by_match().items():
        end = start + len(run)
        if batch.events[start] is run[0] and batch.events[end - 1] is run[-1]:
            lines, numbers = batch.lines[start:end], list(batch.numbers[start:end])
        else:
            # A server's log has the tables' moves mixed.
            place_of = place_of or dict(zip(map(id, batch.events), count()))
            places = [place_of[id(event)] for event in run]
            lines, numbers = [batch.lines[at] for at in places], [batch.numbers[at] for at in places]
        seqs, kinds, sources = [event.seq for event in run], list(map(type, run)), [batch.source] * len(run)
        arrivals[match], start = arrival_of(match, seqs, kinds, lines, numbers, sources, batch.foreign), end
    return arrivals


def arrival_of(
    match: str,
    seqs: list[int],
    kinds: list[type[Event]],
    lines: list[bytes],
    numbers: list[int],
    sources: list[str | None],
    foreign: bool = False,
) -> Arrival:
    begins = seqs[0] == 1 and issubclass(kinds[0], MatchStarted)
    later_kinds = set(kinds[begins:])
    return Arrival(
        match,
        seqs,
        lines,
        numbers,
        sources,
        games={kind.only_in for kind in (kinds[0], *later_kinds) if kind.only_in},
        foreign=foreign,
        odd_starts=1 in seqs[begins:] or any(issubclass(kind, MatchStarted) for kind in later_kinds),
        ends=MatchEnded in later_kinds,
    )
