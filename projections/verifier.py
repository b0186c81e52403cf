"""Replay a stream of events, of any matches and in any order, into a report for each match."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from events.batch import Batch
from events.games import of_each_game
from events.limits import MAX_PROBLEMS
from events.malformed import Malformed, Problem
from events.sameness import differing_field, fingerprint, fingerprints, foreign_field
from events.types import EVENT_TYPES, Event, MatchStarted
from projections.games import game_named
from projections.games.game import Language
from projections.report import Report, assemble, finding_report, verdict
from projections.shelf import Shelf

# An event's source and line.
Place = tuple[str | None, int]


def verify(batches: Iterable[Batch], language: Language = "en") -> Iterator[Report]:
    """Read every batch, then give the reports in order of first appearance. Raises Malformed."""
    verifier = _Verifier()
    for batch in batches:
        verifier.take(batch)
        if len(verifier.problems) > MAX_PROBLEMS:
            break
    else:
        verifier.demand_starts()
    if problems := verifier.problems:
        raise Malformed(problems[:MAX_PROBLEMS], more=max(0, len(problems) - MAX_PROBLEMS))
    return verifier.reports(language)


class _Match:
    __slots__ = ("early", "game", "replayed")

    def __init__(self) -> None:
        # Empty until `match_started` comes.
        self.game = ""
        # The fingerprint of each event from seq 1 up to the first gap.
        self.replayed = array("q")
        # The events past that gap, by seq.
        self.early: dict[int, tuple[Event, Place]] | None = None


class _Verifier:
    def __init__(self) -> None:
        self.matches: dict[str, _Match] = {}
        self.tables = Shelf()
        self.problems: list[Problem] = []

    def take(self, batch: Batch) -> None:
        known = len(self.problems)
        self.problems += batch.problems
        runs: defaultdict[str, list[Event]] = defaultdict(list)
        for event in batch.events:
            runs[event.match].append(event)
        lines: dict[int, int] = {}
        for name, run in runs.items():
            match = self.matches.get(name)
            if match is None:
                match = self.matches[name] = _Match()
                if run[0].seq == 1 and isinstance(run[0], MatchStarted):
                    self._start(match, run[0])
                    del run[0]
            elif batch.foreign:
                continue
            if not _goes_on(match, run):
                lines = lines or dict(zip(map(id, batch.events), batch.numbers, strict=True))
                for event in run:
                    self._sort_in(match, event, (batch.source, lines[id(event)]))
                run = _take_ready(match)
            if run:
                match.replayed += fingerprints(run)
                table = self.tables.take(name)
                table.replay(run)
                self.tables.put(name, table)
        self.problems[known:] = sorted(self.problems[known:], key=lambda problem: problem.line or 0)

    def demand_starts(self) -> None:
        # Where a match has a bad line, that line may well be its start.
        refused = {problem.match for problem in self.problems}
        for name, match in self.matches.items():
            if not match.game and match.early and name not in refused:
                event, place = next(iter(match.early.values()))
                self._refuse(event, place, "seq", f"match {name} has no match_started at seq 1")

    def reports(self, language: Language) -> Iterator[Report]:
        for name, match in self.matches.items():
            game = game_named(match.game)
            table, settlements = self.tables.close(name)
            yield assemble(
                name,
                verdict=verdict(bool(table.findings), table.in_deal, bool(match.early)),
                ended=table.ended,
                findings=[finding_report(game, finding, language) for finding in table.findings],
                settlements=settlements,
                unchecked=table.unchecked,
                missing_seq=len(match.replayed) + 1 if match.early else None,
            )

    def _start(self, match: _Match, started: MatchStarted) -> None:
        match.game = started.game
        match.replayed.append(fingerprint(started))
        self.tables.put(started.match, game_named(started.game).table(started))
        if match.early:
            match.early = {seq: held for seq, held in match.early.items() if self._belongs(match, *held)}

    def _sort_in(self, match: _Match, event: Event, place: Place) -> None:
        """Hold an event until its turn, unless it is a repeat or malformed."""
        seq = event.seq
        if isinstance(event, MatchStarted) and seq != 1:
            self._refuse(
                event, place, "seq", f"match_started must be seq 1 of match {event.match}, not {seq}"
            )
        elif seq == 1 and not isinstance(event, MatchStarted):
            self._refuse(event, place, "type", f"seq 1 of match {event.match} must be match_started")
        elif seq <= len(match.replayed):
            if fingerprint(event) != match.replayed[seq - 1]:
                self._refuse(event, place, "seq", _conflict(event))
        elif isinstance(event, MatchStarted):
            self._start(match, event)
        elif match.early and seq in match.early:
            if field := differing_field(match.early[seq][0], event):
                self._refuse(event, place, "seq", f"{_conflict(event)}: they differ in {field}")
        elif not match.game or self._belongs(match, event, place):
            if match.early is None:
                match.early = {}
            match.early[seq] = (event, place)

    def _belongs(self, match: _Match, event: Event, place: Place) -> bool:
        if field := foreign_field(event, match.game):
            message = f"this is a {event.only_in} event, but match {event.match} is {match.game}"
            self._refuse(event, place, field, message)
        return field is None

    def _refuse(self, event: Event, place: Place, field: str, message: str) -> None:
        self.problems.append(Problem(message, *place, field=field, match=event.match))


def _goes_on(match: _Match, run: list[Event]) -> bool:
    """Whether `run` is simply the match's next events, in order. Nearly every run is."""
    if match.early or not match.game:
        return False
    first = len(match.replayed) + 1
    in_order = [event.seq for event in run] == list(range(first, first + len(run)))
    return in_order and _later_types(match.game).issuperset(map(type, run))


def _take_ready(match: _Match) -> list[Event]:
    """The held events that no gap now keeps from being replayed."""
    ready: list[Event] = []
    seq = len(match.replayed) + 1
    while match.early and seq in match.early:
        ready.append(match.early.pop(seq)[0])
        seq += 1
    match.early = match.early or None
    return ready


@cache
def _later_types(game: str) -> frozenset[type[Event]]:
    """The types that may follow a game's `match_started`."""
    types: list[type[Event]] = [*EVENT_TYPES, *of_each_game("types", "EVENT_TYPES")[game]]
    return frozenset(kind for kind in types if not issubclass(kind, MatchStarted))


def _conflict(event: Event) -> str:
    return f"match {event.match} already has a different event at seq {event.seq}"
