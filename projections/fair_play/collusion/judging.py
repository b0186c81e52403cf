"""A room's pairs, ranked by how unlikely their choices are."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from projections.fair_play.collusion.comparing import Compared, Norms
from projections.fair_play.collusion.counts import RoomCounts, TalliedDeal
from projections.fair_play.collusion.tally import CASE, DONE, FAVOUR_SHIFT, GIVER_SHIFT, TAKER_SHIFT
from projections.games.fair_play import Favour, fair_play_of

# At most this share of honest rooms should have a pair named.
LEVEL = 0.01
# A pair with a chance in fewer deals is not tested, and so costs the others nothing in the correction.
FEWEST_DEALS = 5

Verdict = Literal["too_little", "nothing_found", "suspicious"]


@dataclass(frozen=True, slots=True)
class Measure:
    """One favour between one pair."""

    favour: Favour
    place: int
    norms: Norms
    compared: Compared
    p_uncorrected: float


@dataclass(frozen=True)
class Result:
    """One signal between one pair."""

    game: str
    signal: str
    giver: str
    taker: str
    # The least likely first.
    measures: list[Measure]
    comparisons: int

    @property
    def p_value(self) -> float:
        return min(1.0, self.measures[0].p_uncorrected * max(1, self.comparisons))

    @property
    def suspicious(self) -> bool:
        return self.p_value <= LEVEL

    @cached_property
    def enough(self) -> bool:
        """Whether the pair would be named, had the giver taken every chance."""
        tested = (m.compared for m in self.measures if m.compared.pair.deals >= FEWEST_DEALS)
        return any(each.p_value(each.pair.chances) * self.comparisons <= LEVEL for each in tested)

    def examples(self) -> list[tuple[str, int]]:
        """Moves that show it, by match and `seq`: in each of a few deals, the favour that is least usual."""
        measure, found = self.measures[0], []
        for deal in measure.compared.pair.examples:
            giver, taker = deal.match.players.index(self.giver), deal.match.players.index(self.taker)
            run = measure.place << FAVOUR_SHIFT | giver << GIVER_SHIFT | taker << TAKER_SHIFT
            moves = [
                (measure.norms.rate(code & CASE), seq)
                for code, seq in zip(deal.tally.codes(), deal.tally.seqs(), strict=True)
                if code & ~CASE == run and code & DONE
            ]
            found.append((deal.match.match, min(moves)[1]))
        return found


@dataclass(frozen=True, slots=True)
class Collusion:
    deals: int
    # What each p-value was multiplied by.
    comparisons: int
    # The least likely first.
    results: list[Result]

    @property
    def verdict(self) -> Verdict:
        if self.results and self.results[0].suspicious:
            return "suspicious"
        return "nothing_found" if any(result.enough for result in self.results) else "too_little"


def judge(deals: Iterable[TalliedDeal], only: str | None = None) -> Collusion:
    """Every pair, or those that `only` is one of. Either way the correction is for every pair."""
    room = RoomCounts()
    for deal in deals:
        room.add(deal)
    comparisons = 0
    measures: dict[tuple[str, str, str, str], list[Measure]] = {}
    for (game, place), counts in sorted(room.favours.items()):
        favour, norms = fair_play_of(game).favours[place], Norms(counts)
        for (giver, taker, control), pair in counts.pairs.items():
            tested = not control and pair.deals >= FEWEST_DEALS
            comparisons += tested
            if not control and only in (None, giver, taker):
                compared = norms.compare(giver, taker)
                measure = Measure(favour, place, norms, compared, compared.p_value() if tested else 1.0)
                measures.setdefault((game, favour.signal, giver, taker), []).append(measure)
    results = [
        Result(*subject, sorted(each, key=lambda measure: measure.p_uncorrected), comparisons)
        for subject, each in sorted(measures.items())
    ]
    results.sort(
        key=lambda result: (result.measures[0].p_uncorrected, -result.measures[0].compared.pair.deals)
    )
    return Collusion(room.deals, comparisons, results)
