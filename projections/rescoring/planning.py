"""One match's dry run: what approval would record for it, and what is left alone."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import Struct

from events.languages import Sentence
from projections.games import game_named
from projections.ledger.book import Book, Unit
from projections.ledger.corrections import changes_nothing, part_of, with_missed
from projections.ledger.decisions import Change, Scored
from projections.ledger.first_scoring import missed
from projections.replay.sections import Replay
from projections.rescoring.rescoring import Started
from projections.rescoring.trials import LeftAlone, Trial, Trials

STRAY_RULE = "H8"
VOID = Sentence("the match is void", "对局已作废")
BY_HAND = Sentence("an operator set these points by hand", "这一局的分数由管理员手动指定")
GAP = Sentence(
    "seq {} is missing, so the play after it is not covered", "缺少第 {} 步，其后的牌局不在本次结果中"
)
GAP_ONWARD = Sentence(
    "seq {} is missing; once it comes, the deals after it take these options",
    "缺少第 {} 步；补齐后，其后各局将按这些规则计分",
)


class Scoring(Struct, array_like=True):
    """The units that one set of options scores anew, and the version that each had in the dry run."""

    options: dict[str, Any]
    changes: list[Change]
    versions: list[int]


class Plan(Struct, omit_defaults=True):
    """What approval records for one match."""

    scorings: list[Scoring] = []
    # Payments that the book lacks. They are posted first, and the versions count them.
    missed: Scored | None = None
    # Set if the match may get more units, which then take the options too: the last unit that it had.
    onward_from: int | None = None


_stored_plan = msgspec.msgpack.Decoder(Plan | list[Scoring]).decode


def read_plan(stored: bytes, started: Started) -> Plan:
    """Version 1.0.0 stored the scorings alone."""
    plan: Plan | list[Scoring] = _stored_plan(stored)
    if isinstance(plan, Plan):
        return plan
    last = max(change.seq for scoring in plan for change in scoring.changes)
    return Plan(plan, onward_from=last if started.options else None)


@dataclass(slots=True)
class DryRun:
    # With the payments that it lacked.
    book: Book
    plan: Plan = field(default_factory=Plan)
    # For each unit whose figures differ, the rules that made the difference.
    rules: dict[int, list[str]] = field(default_factory=dict)
    left_alone: list[LeftAlone] = field(default_factory=list)


def dry_run(book: Book, replay: Replay, started: Started) -> DryRun:
    """`replay` is of the whole match, and not yet played. Raises LeftAlone for the whole match."""
    if book.voided_by:
        raise LeftAlone("void", VOID)
    trials = Trials(book, replay)
    lacking = missed(book, replay)
    whole = with_missed(book, lacking)
    run = score_anew(whole, whole.units.values(), trials, started, stored=book)
    run.plan.missed = part_of(lacking, [c.seq for scoring in run.plan.scorings for c in scoring.changes])
    unscored = any(settlement.seq not in whole.units for settlement in replay.table.settlements)
    if started.options and (unscored or not replay.table.ended):
        run.plan.onward_from = max(whole.units, default=0)
    if gap := replay.missing_seq:
        words = GAP if run.plan.onward_from is None else GAP_ONWARD
        run.left_alone.append(LeftAlone("gap", words.fill(gap), gap))
    return run


def score_anew(
    book: Book, units: Iterable[Unit], trials: Trials, started: Started, *, stored: Book
) -> DryRun:
    """Each unit starts from the options of its latest scoring. `stored` is the book as the ledger has it."""
    run, game = DryRun(book), game_named(book.match.game)
    by_trial: dict[Trial, list[Unit]] = defaultdict(list)
    for unit in units:
        if not started.covers(unit.first.at):
            continue
        if unit.scoring.by_hand:
            run.left_alone.append(LeftAlone("set_by_hand", BY_HAND, unit.first.seq))
        else:
            by_trial[trials.under(unit.scoring.overrides | started.options)].append(unit)
    for trial, alike in by_trial.items():
        trials.hold_to_the_record(trial)
        scoring = Scoring(game.options(trial.started), [], [])
        for unit in alike:
            seq = unit.first.seq
            change = trial.change_of(unit)
            if seq in stored.units and changes_nothing(unit, change):
                continue
            scoring.changes.append(change)
            scoring.versions.append(unit.version)
            if any(change.points) or change.due != unit.due or seq not in stored.units:
                run.rules[seq] = _rules_behind(unit, trial, trials)
        if scoring.changes:
            run.plan.scorings.append(scoring)
    return run


def _rules_behind(unit: Unit, trial: Trial, trials: Trials) -> list[str]:
    if unit.first.stray:
        return [STRAY_RULE]
    after = trial.settlements[unit.first.seq]
    before = trials.under(unit.scoring.overrides).settlements.get(after.seq)
    if before is None or before.points == after.points:
        return [after.rule]
    return game_named(trial.started.game).rules_behind(before, after) or [after.rule]
