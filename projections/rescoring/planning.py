"""One match's dry run: replay it under other options, and say what would move or why it is left alone."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import msgspec

from events.model.malformed import Malformed
from events.model.overrides import with_options
from events.model.types import Event, MatchStarted
from projections.games import game_named
from projections.games.table import Settlement
from projections.ledger.book import Book, Unit
from projections.ledger.corrections import changes_nothing, scored_anew
from projections.ledger.decisions import Change
from projections.rescoring.job import Started

Reason = Literal["illegal_play", "other_end", "bad_options", "set_by_hand", "void", "error"]


class Scoring(msgspec.Struct, array_like=True):
    """The units that one set of options scores anew, and the version that each had in the dry run."""

    options: dict[str, Any]
    changes: list[Change]
    versions: list[int]


class LeftAlone(Exception):
    def __init__(self, reason: Reason, message: str, seq: int = 1) -> None:
        super().__init__(message)
        self.reason = reason
        self.seq = seq


@dataclass(slots=True)
class Plan:
    scorings: list[Scoring] = field(default_factory=list)
    # For each unit whose figures differ, the rules that made the difference.
    rules: dict[int, list[str]] = field(default_factory=dict)
    left_alone: list[LeftAlone] = field(default_factory=list)


class Trial:
    """A match replayed under some overrides."""

    def __init__(
        self,
        started: MatchStarted,
        events: Sequence[Event],
        overrides: Mapping[str, Any],
        closings: Iterable[int],
    ) -> None:
        try:
            self.started = with_options(started, overrides) if overrides else started
        except Malformed as error:
            raise LeftAlone("bad_options", str(error)) from None
        self.table = game_named(started.game).table(self.started)
        # The unit with which the match was over, if it was with one.
        self.end: int | None = None
        played = 0
        for seq in closings:
            self.table.replay(events[played : seq - 1])
            played = seq - 1
            if self.table.ended:
                self.end = seq
                break
        self.table.replay(events[played:])
        self.settlements: dict[int, Settlement] = {s.seq: s for s in self.table.settlements}


class Trials:
    """A match's replays, each made when first asked for. `events` run from seq 2 with no gap."""

    def __init__(self, book: Book, started: MatchStarted, events: Sequence[Event]) -> None:
        self._record = started, events
        self._closings = sorted(book.units)
        self._made: dict[bytes, Trial] = {}

    def under(self, overrides: Mapping[str, Any]) -> Trial:
        name = msgspec.json.encode(overrides, order="sorted")
        if name not in self._made:
            self._made[name] = Trial(*self._record, overrides, self._closings)
        return self._made[name]


def plan_match(book: Book, trials: Trials, job: Started) -> Plan:
    """Each unit starts from the options of its latest scoring. Raises LeftAlone for the whole match."""
    if book.voided_by:
        raise LeftAlone("void", "the match is void")
    plan = Plan()
    by_trial: dict[Trial, list[tuple[Unit, dict[str, Any]]]] = defaultdict(list)
    for seq, unit in book.units.items():
        if (job.since and unit.first.at < job.since) or (job.until and unit.first.at >= job.until):
            continue
        if unit.scoring.by_hand:
            plan.left_alone.append(LeftAlone("set_by_hand", "an operator set these points by hand", seq))
        else:
            overrides = unit.scoring.overrides | job.options
            by_trial[trials.under(overrides)].append((unit, overrides))
    game = game_named(book.match.game)
    for trial, units in by_trial.items():
        _hold_to_the_record(book, trial, trials.under({}))
        scoring = Scoring(game.options(trial.started), [], [])
        for unit, overrides in units:
            after = trial.settlements[unit.first.seq]
            change = scored_anew(unit, after.points, overrides)
            if changes_nothing(unit, change):
                continue
            scoring.changes.append(change)
            scoring.versions.append(unit.version)
            if any(change.points) or change.due != unit.due:
                before = trials.under(unit.scoring.overrides).settlements.get(after.seq)
                differ = before is not None and before.points != after.points
                behind = game.rules_behind(before, after) if before and differ else []
                plan.rules[after.seq] = behind or [after.rule]
        if scoring.changes:
            plan.scorings.append(scoring)
    return plan


def _hold_to_the_record(book: Book, trial: Trial, recorded: Trial) -> None:
    """Other options may change what play is worth, but not what was played."""
    known = {(finding.seq, finding.code) for finding in recorded.table.findings}
    new = (f for f in trial.table.findings if f.code != "wrong_settlement" and (f.seq, f.code) not in known)
    illegal = next(new, None)
    ends = [end for end in (trial.end, recorded.end) if end] if trial.end != recorded.end else []
    if ends and not (illegal and illegal.seq <= min(ends)):
        deal = book.units[min(ends)].first.deal
        would = "would" if trial.end == min(ends) else "would not"
        raise LeftAlone("other_end", f"with these options the match {would} end with deal {deal}", min(ends))
    if illegal:
        words = game_named(book.match.game).word(illegal, "en")
        raise LeftAlone("illegal_play", f"{illegal.code} ({illegal.rule}): {words}", illegal.seq)
    if lost := book.units.keys() - trial.settlements.keys():
        raise LeftAlone("other_end", f"with these options no deal ends at seq {min(lost)}", min(lost))
