"""Replay a stream of events, of any matches and in any order, into a report for each match."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import repeat
from operator import attrgetter
from typing import Self

from msgspec.structs import force_setattr

from events.games import of_each_game
from events.languages import Language, Sentence
from events.model.batch import Batch
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Malformed, Problem
from events.model.placement import misplaced_start, of_another_game
from events.model.sameness import differing_field, fingerprint, fingerprints
from events.model.types import EVENT_TYPES, Event, MatchStarted
from projections.games import game_named
from projections.replay.idle_tables import IdleTables
from projections.replay.report import Report, assemble, finding_report, verdict
from projections.replay.stretches import LONG_RUN, Place, Stretch, stretches

_NO_START = Sentence("match {!r} has no match_started at seq 1", "对局 {!r} 缺少序号为 1 的 match_started")
_CONFLICT = Sentence(
    "match {!r} already has a different event at seq {}", "对局 {!r} 已有另一条序号为 {} 的事件"
)
_seq_of = attrgetter("seq")


def verify(
    batches: Iterable[Batch], language: Language = "en", again: Callable[[], Iterable[Batch]] | None = None
) -> Iterator[Report]:
    """Read every batch, then give the reports in order of first appearance. Raises Malformed.

    `again` reads the same input anew. With it, no fingerprint is taken until a late repeat needs one,
    and reading then starts over. It also lets a conflict with a replayed event name the field that differs.
    Until then, events may lose their `meta`, so `again` must give new ones.
    """
    if again is not None:
        with suppress(LateRepeat):
            return _Verifier(remembers=False).read(batches, again).reports(language)
        batches = again()
    return _Verifier(remembers=True).read(batches, again).reports(language)


def verify_share(
    batches: Iterable[Batch], language: Language, shares: int, *, remembers: bool
) -> Iterator[Report]:
    """`verify` for one of an input's shares. Raises Malformed at the first problem, or LateRepeat."""
    return _Verifier(shares, remembers=remembers).read(batches, most_problems=0).reports(language)


class LateRepeat(Exception):
    """An event has the `seq` of one that was replayed and not remembered."""


class _Match:
    __slots__ = ("early", "fingerprints", "game", "replayed")

    def __init__(self) -> None:
        # Empty until `match_started` comes.
        self.game = ""
        # How many events there are from seq 1 up to the first gap, and their fingerprints if those are kept.
        self.replayed = 0
        self.fingerprints = array("q")
        # The events past that gap, by seq.
        self.early: dict[int, tuple[Event, Place]] | None = None


class _Verifier:
    def __init__(self, shares: int = 1, *, remembers: bool) -> None:
        self.remembers = remembers
        self.lost_meta = False
        self.matches: dict[str, _Match] = {}
        self.tables = IdleTables(shares)
        self.problems: list[Problem] = []
        # Events that differ from one of which only the fingerprint is left, by their problem's `id`.
        self.conflicts: dict[int, Event] = {}

    def read(
        self,
        batches: Iterable[Batch],
        again: Callable[[], Iterable[Batch]] | None = None,
        most_problems: int = MAX_PROBLEMS,
    ) -> Self:
        for stretch in stretches(batches if self.remembers else map(self._without_meta, batches)):
            self.take(stretch)
            if len(self.problems) > most_problems:
                break
        else:
            self.demand_starts()
        if self.conflicts and again:
            self.name_differing_fields(again())
        if problems := self.problems:
            raise Malformed(problems[:MAX_PROBLEMS], more=max(0, len(problems) - MAX_PROBLEMS))
        return self

    def _without_meta(self, batch: Batch) -> Batch:
        """Interleaved events wait to be joined. Most of their bulk is `meta`, which only a repeat needs."""
        if batch.runs is None and len(batch.events) > LONG_RUN and batch.events[-1].meta is not None:
            deque(map(force_setattr, batch.events, repeat("meta"), repeat(None)), maxlen=0)
            self.lost_meta = True
        return batch

    def take(self, stretch: Stretch) -> None:
        known, last = len(self.problems), stretch.batches[-1]
        self.problems += last.problems
        for name, run in stretch.runs.items():
            match = self.matches.get(name)
            if match is None:
                match = self.matches[name] = _Match()
                if run[0].seq == 1 and isinstance(run[0], MatchStarted):
                    self._start(match, run[0])
                    del run[0]
            elif last.foreign:
                continue
            if not _goes_on(match, run):
                for event in run:
                    self._sort_in(match, event, stretch.places[id(event)])
                run = _take_ready(match)
            if run:
                match.replayed += len(run)
                if self.remembers:
                    match.fingerprints += fingerprints(run)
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
                self._refuse(event, place, "seq", _NO_START.fill(name))

    def name_differing_fields(self, batches: Iterable[Batch]) -> None:
        wanted = {(event.match, event.seq) for event in self.conflicts.values()}
        firsts: dict[tuple[str, int], Event] = {}
        for event in (event for batch in batches for event in batch.events):
            if (event.match, event.seq) in wanted:
                firsts.setdefault((event.match, event.seq), event)
                if len(firsts) == len(wanted):
                    break

        def named(problem: Problem) -> Problem:
            event = self.conflicts.get(id(problem))
            field = event and differing_field(firsts.get((event.match, event.seq), event), event)
            return replace(problem, field=field) if field else problem

        self.problems = list(map(named, self.problems))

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
                missing_seq=match.replayed + 1 if match.early else None,
                language=language,
            )

    def _start(self, match: _Match, started: MatchStarted) -> None:
        match.game, match.replayed = started.game, 1
        match.fingerprints.append(fingerprint(started))
        self.tables.put(started.match, game_named(started.game).table(started))
        if match.early:
            match.early = {seq: held for seq, held in match.early.items() if self._belongs(match, *held)}

    def _sort_in(self, match: _Match, event: Event, place: Place) -> None:
        """Hold an event until its turn, unless it is a repeat or malformed."""
        seq = event.seq
        if misplaced := misplaced_start(event):
            self._refuse(event, place, *misplaced)
        elif seq <= match.replayed:
            if seq > len(match.fingerprints) or self.lost_meta:
                raise LateRepeat
            if fingerprint(event) != match.fingerprints[seq - 1]:
                self._refuse(event, place, "seq", _CONFLICT.fill(event.match, seq))
                self.conflicts[id(self.problems[-1])] = event
        elif isinstance(event, MatchStarted):
            self._start(match, event)
        elif match.early and seq in match.early:
            if self.lost_meta:
                raise LateRepeat
            if field := differing_field(match.early[seq][0], event):
                self._refuse(event, place, field, _CONFLICT.fill(event.match, seq))
        elif not match.game or self._belongs(match, event, place):
            if match.early is None:
                match.early = {}
            match.early[seq] = (event, place)

    def _belongs(self, match: _Match, event: Event, place: Place) -> bool:
        if misplaced := of_another_game(event, match.game):
            self._refuse(event, place, *misplaced)
        return misplaced is None

    def _refuse(self, event: Event, place: Place, field: str, message: str) -> None:
        self.problems.append(Problem(message, *place, field=field, match=event.match))


def _goes_on(match: _Match, run: list[Event]) -> bool:
    """Whether `run` is simply the match's next events, in order. Nearly every run is."""
    if match.early or not match.game:
        return False
    due = list(range(match.replayed + 1, match.replayed + 1 + len(run)))
    return list(map(_seq_of, run)) == due and _later_types(match.game).issuperset(map(type, run))


def _take_ready(match: _Match) -> list[Event]:
    """The held events that no gap now keeps from being replayed."""
    ready: list[Event] = []
    seq = match.replayed + 1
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
