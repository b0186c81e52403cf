"""One pair against the giver's choices towards others, and against the others' towards the taker."""

from collections import Counter, defaultdict
from math import ceil, floor
from typing import NamedTuple

from projections.fair_play.collusion import fisher
from projections.fair_play.collusion.counts import Counts, FavourCounts, PairCounts
from projections.fair_play.collusion.tally import CONTROL, DONE

# A pair's odds must exceed this many times what is expected of it: real players' habits are never quite
# as simple as the model, and over enough deals any small difference would be significant.
MARGIN = 1.25
# A situation's rate is drawn towards the room's by so many made-up choices, and a player's habit towards
# the usual by so many.
SITUATION_PRIOR = 2
HABIT_PRIOR = 20


class Compared(NamedTuple):
    pair: PairCounts
    giver_to_others: Counts
    others_to_taker: Counts
    # The odds ratio that each comparison allows for.
    ratios: tuple[float, float]
    correlation: float

    def p_value(self, favours: int | None = None) -> float:
        """The greater of the two comparisons', for the favours done or for some other number of them."""
        clumping = self._clumping(self.pair)
        size = max(1, round(self.pair.chances / clumping))
        done = floor(size * (self.pair.favours if favours is None else favours) / self.pair.chances + 0.5)
        return max(
            fisher.at_least(done, size - done, *self._independent(others), ratio)
            for others, ratio in zip((self.giver_to_others, self.others_to_taker), self.ratios, strict=True)
        )

    def _clumping(self, counts: Counts) -> float:
        """How many choices are worth one independent choice: the design effect."""
        return 1 + (counts.squares / counts.chances - 1) * self.correlation if counts.chances else 1

    def _independent(self, counts: Counts) -> tuple[int, int]:
        clumping = self._clumping(counts)
        return ceil(counts.favours / clumping), floor((counts.chances - counts.favours) / clumping)


class Norms:
    """What is usual in a room, for one favour."""

    def __init__(self, counts: FavourCounts) -> None:
        self.pairs, self.cases = counts.pairs, counts.cases()
        self.overall = {control: self._overall(control) for control in (0, CONTROL)}
        rates = {case: self.rate(case) for case in self.cases}
        self.givers: defaultdict[str, Counts] = defaultdict(Counts)
        self.takers: defaultdict[str, Counts] = defaultdict(Counts)
        self.room = Counts()
        for (giver, taker, _), pair in self.pairs.items():
            pair.usual = sum(map(rates.__getitem__, pair.cases))
            self.givers[giver] = self.givers[giver].plus(pair)
            self.takers[taker] = self.takers[taker].plus(pair)
            self.room = self.room.plus(pair)
        self.correlation = _correlation(self.room, counts)

    def rate(self, case: int, without: Counter[int] | None = None) -> float:
        """How often the room does the favour in this case's situation, leaving some cases out."""
        done, missed = (self.cases[c] - (without[c] if without else 0) for c in (case | DONE, case & ~DONE))
        return (done + SITUATION_PRIOR * self.overall[case & CONTROL]) / (done + missed + SITUATION_PRIOR)

    def compare(self, giver: str, taker: str) -> Compared:
        pair = self.pairs[giver, taker, False]
        between = pair.plus(self.pairs.get((giver, taker, True), Counts()))
        given, taken = self.givers[giver].plus(between, -1), self.takers[taker].plus(between, -1)
        own = Counter(pair.cases)
        usual = _odds(sum(count * self.rate(case, own) for case, count in own.items()), pair.chances)
        gives, takes = _habit(given), _habit(taken)
        rest = _habit(self.room.plus(between, -1).plus(given, -1).plus(taken, -1))
        # A careless giver and a taker who is easy to help would beat both comparisons by their habits alone,
        # so the two multiply. Nor is it held against a pair that those it is compared with do less than
        # usual: a cheat elsewhere in a small room brings that about.
        expected = MARGIN * usual * max(1, gives, takes, gives * takes / rest)
        first, second = (expected / _habit(each) / _odds(each.usual, each.chances) for each in (given, taken))
        return Compared(pair, given, taken, (first, second), self.correlation)

    def _overall(self, control: int) -> float:
        cases = {case: count for case, count in self.cases.items() if case & CONTROL == control}
        return (sum(count for case, count in cases.items() if case & DONE) + 0.5) / (sum(cases.values()) + 1)


def _odds(favours: float, chances: int) -> float:
    return favours / (chances - favours) if chances else 1.0


def _habit(counts: Counts) -> float:
    """How many times the usual odds these choices have."""
    if not counts.chances:
        return 1.0
    favours = counts.favours + HABIT_PRIOR * counts.usual / counts.chances
    return _odds(favours, counts.chances + HABIT_PRIOR) / _odds(counts.usual, counts.chances)


def _correlation(room: Counts, counts: FavourCounts) -> float:
    """Of two choices by one pair in one deal. Differences between players count too, which errs high."""
    rate = room.favours / room.chances
    variance, couples = rate * (1 - rate), room.squares - room.chances
    if not (variance and couples):
        return 1.0
    spread = counts.favours_squared - 2 * rate * counts.products + rate * rate * room.squares
    return min(1.0, max(0.0, (spread - room.chances * variance) / (variance * couples)))
