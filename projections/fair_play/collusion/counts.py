"""The choices of a room, summed for each pair, each giver, each taker and the room as a whole."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from events.store.matches import StoredMatch
from projections.fair_play.collusion.tally import (
    CASE,
    CONTROL,
    DONE,
    FAVOUR_SHIFT,
    GIVER_SHIFT,
    TAKER_SHIFT,
    Tally,
)

MOST_EXAMPLES = 5


class TalliedDeal(NamedTuple):
    match: StoredMatch
    tally: Tally


@dataclass(slots=True)
class Counts:
    """Some choices of one favour."""

    deals: int = 0
    chances: int = 0
    favours: int = 0
    # The sum over deals of the square of their chances: it says how far the choices come in clumps.
    squares: int = 0
    # The favours that the room's players would have done in the same situations.
    usual: float = 0.0

    def plus(self, other: "Counts", times: int = 1) -> "Counts":
        return Counts(
            self.deals + times * other.deals,
            self.chances + times * other.chances,
            self.favours + times * other.favours,
            self.squares + times * other.squares,
            self.usual + times * other.usual,
        )


@dataclass(slots=True)
class PairCounts(Counts):
    cases: list[int] = field(default_factory=list)
    # The first deals read in which the favour was done.
    examples: list[TalliedDeal] = field(default_factory=list)


class FavourCounts:
    """One favour of one game."""

    def __init__(self) -> None:
        # By giver, taker, and whether they are controls.
        self.pairs: defaultdict[tuple[str, str, bool], PairCounts] = defaultdict(PairCounts)
        # Over each pair's deals, the sums of favours squared and of favours times chances.
        self.favours_squared = self.products = 0

    def add(self, deal: TalliedDeal, giver: int, taker: int, cases: list[int]) -> None:
        pair = self.pairs[deal.match.players[giver], deal.match.players[taker], cases[0] >= CONTROL]
        chances, favours = len(cases), sum([case & DONE for case in cases])
        pair.deals += 1
        pair.chances += chances
        pair.favours += favours
        pair.squares += chances * chances
        pair.cases += cases
        if favours and len(pair.examples) < MOST_EXAMPLES:
            pair.examples.append(deal)
        self.favours_squared += favours * favours
        self.products += favours * chances

    def cases(self) -> Counter[int]:
        return Counter([case for pair in self.pairs.values() for case in pair.cases])


class RoomCounts:
    def __init__(self) -> None:
        self.deals = 0
        # By game, and place among its favours.
        self.favours: defaultdict[tuple[str, int], FavourCounts] = defaultdict(FavourCounts)

    def add(self, deal: TalliedDeal) -> None:
        self.deals += 1
        runs = defaultdict(list)
        for code in deal.tally.codes():
            runs[code & ~CASE].append(code & CASE)
        for run, cases in runs.items():
            favour, giver, taker = run >> FAVOUR_SHIFT, run >> GIVER_SHIFT & 3, run >> TAKER_SHIFT & 3
            self.favours[deal.match.game, favour].add(deal, giver, taker, cases)
