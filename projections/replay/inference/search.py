"""The search for the options with the fewest findings: the moves first, then the points, then both."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from events.model.options import HallOptions
from projections.games.fitting import Changes, Fitting, fitting_of
from projections.replay.inference.charges import Charges, fit_charges
from projections.replay.inference.trials import Trials, listed_values, other_values, without

MOST_ROUNDS = 4


class Fit(NamedTuple):
    """`changes` go on top of the recorded options. `rivals` fitted the payments just as well."""

    changes: Changes
    rivals: list[Changes]


def search(trials: Trials) -> Fit:
    """Of options that do equally well, those nearest to the recorded ones, and so to the defaults."""
    if not trials.count({}):
        return Fit({}, [])
    fit = _ScoringSearch(trials, _fit_moves(trials, {})).best()
    # Which moves are legal may turn on the scoring, as Guandan's wilds do on the level.
    if (changes := _fit_moves(trials, fit.changes)) != fit.changes:
        fit = _ScoringSearch(trials, changes).best()
    changes = _polish(trials, fit.changes)
    return Fit(changes if trials.count({}, trials.count(changes)) is None else {}, fit.rivals)


def _fit_moves(trials: Trials, changes: Changes) -> Changes:
    unsearched = fitting_of(trials.game).unsearched
    options = [
        each
        for each in trials.declared.values()
        if each.bears_on != "scoring" and each.name not in unsearched
    ]
    fewest = trials.count(changes, moves_only=True) or 0
    for _ in range(MOST_ROUNDS):
        before = fewest
        for option in options:
            for value in listed_values(option):
                tried = changes | {option.name: value}
                if fewest and (count := trials.count(tried, fewest - 1, moves_only=True)) is not None:
                    changes, fewest = tried, count
        if fewest == before:
            break
    return trials.shortest(changes)


def _polish(trials: Trials, changes: Changes) -> Changes:
    """Count real findings: take any one change that leaves fewer, and drop any that spares none."""
    fewest = trials.count(changes) or 0
    for _ in range(MOST_ROUNDS):
        before = changes
        for name in list(changes):
            if (count := trials.count(without(changes, name), fewest)) is not None:
                changes, fewest = without(changes, name), count
        for name, option in trials.declared.items():
            for value in other_values(option, getattr(trials.in_force(changes), name)):
                if fewest and (count := trials.count(changes | {name: value}, fewest - 1)) is not None:
                    changes, fewest = changes | {name: value}, count
        if changes == before:
            break
    return trials.shortest(changes)


class _Tried(NamedTuple):
    misfit: float
    # How many options it changes, and how long they are to write.
    length: tuple[int, int]
    changes: Changes
    # The part of `misfit` that is not about points.
    misses: int


_FIT = attrgetter("misfit", "length")


class _ScoringSearch:
    """Tries the game's proposals on its cached deals. Each gets the stake, fee and tax that suit it best."""

    def __init__(self, trials: Trials, changes: Changes) -> None:
        self._trials, self._start = trials, changes
        self._fitting: Fitting = fitting_of(trials.game)(trials.under(changes))
        self._fit_charges = cache(fit_charges)
        self._tried: dict[HallOptions, _Tried | None] = {}

    def best(self) -> Fit:
        found = []
        for held in self._fitting.families:
            if tried := self._try(self._start | held):
                # Levels and endings come first: a wrong one can make any payment look right or wrong.
                if tried.misses:
                    tried = self._descend(tried, held, attrgetter("misses", "length"))
                found.append(self._descend(tried, held, _FIT))
        if not found:
            return Fit(self._start, [])
        best = min(found, key=_FIT)
        return Fit(
            best.changes,
            [each.changes for each in self._tried.values() if each and each.misfit == best.misfit],
        )

    def _descend(self, best: _Tried, held: Changes, key: Callable[[_Tried], Any]) -> _Tried:
        for _ in range(MOST_ROUNDS):
            before = best
            for propose in (*self._fitting.proposers(), *[self._single_changes] * 2):
                start = best.changes
                for proposal in propose(self._trials.in_force(start)):
                    if (tried := self._try(start | proposal | held)) and key(tried) < key(best):
                        best = tried
            if best is before:
                break
        return best

    def _single_changes(self, options: HallOptions) -> Iterator[Changes]:
        for name, option in self._trials.declared.items():
            if option.bears_on != "play" and name not in self._fitting.unsearched:
                yield from ({name: value} for value in (None, *listed_values(option)))

    def _try(self, changes: Changes) -> _Tried | None:
        trials, changes = self._trials, without(changes, *Charges._fields)
        options = trials.in_force(changes)
        if options is None:
            return None
        if options not in self._tried:
            trials.pause()
            payments, misses = self._fitting.score(options)
            misfit, charges = self._fit_charges(payments)
            changes = trials.shortest(changes | charges._asdict())
            tried = _Tried(misses + misfit, (len(changes), len(str([*changes.values()]))), changes, misses)
            self._tried[options] = tried if trials.in_force(changes) else None
        return self._tried[options]
