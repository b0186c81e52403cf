"""Each player's, each seat's and the whole table's prizes against chance, and one verdict on them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from events.model.types import SEATS
from events.store.database import Connection
from events.store.selection import Selection, count_expired
from projections.fair_play.deals import chance
from projections.fair_play.deals.sample import SampledDeal, sampled_deals
from projections.fair_play.odds import rounded
from projections.games.fair_play import Law, Luck

# Fair dealing is called unusual at most this often.
LEVEL = 0.01
# The most deals that a request reads, and a command unless it is told otherwise.
MOST_DEALS = 10_000
MOST_AMONG = 10**9

Verdict = Literal["no_deals", "ordinary", "unusual"]


@dataclass(frozen=True, slots=True)
class Comparison:
    """One prize, for one player, for whoever sat in one seat, or with neither for the whole table."""

    player: str | None
    seat: int | None
    game: str
    prize: str
    hands: int
    observed: int
    expected: float
    p_uncorrected: float
    p_value: float


@dataclass(frozen=True, slots=True)
class Fairness:
    verdict: Verdict
    # The least of the items' corrected values.
    p_value: float
    level: float
    deals: int
    hands: int
    players: int
    # What each p-value was multiplied by.
    comparisons: int
    # Whether there are older deals, which were not read.
    truncated: bool
    # The least likely first.
    items: list[Comparison]
    # The same for the four hands of each deal together.
    tables: list[Comparison]
    # The selected matches that were left out, since their play has expired.
    expired: int = 0


@dataclass(slots=True)
class _Total:
    observed: int = 0
    deals: int = 0
    laws: Counter[Law] = field(default_factory=Counter)
    draws: int = 0
    # The sum of the draws' chances.
    drawn: float = 0.0

    def add(self, luck: Luck) -> None:
        self.observed += luck.amount
        self.deals += 1
        if luck.draws is None:
            self.laws[luck.law] += 1
        else:
            self.draws += luck.draws
            self.drawn += luck.draws * luck.law[1]

    def hands(self) -> chance.Hands:
        """Draws are all given their mean chance, which can only widen the tails."""
        if self.draws:
            return (((1 - self.drawn / self.draws, self.drawn / self.draws), self.draws),)
        return tuple(sorted(self.laws.items()))


def fairness(
    connection: Connection, selection: Selection, *, among: int = 1, most_deals: int = MOST_DEALS
) -> Fairness:
    """Of the selection's player alone if it has one, who was picked from `among` players; else of all."""
    deals = sampled_deals(connection, selection)
    found = judge(deals, selection.player, among=among, most_deals=most_deals)
    return replace(found, expired=count_expired(connection, selection))


def judge(
    sample: Iterable[SampledDeal], only: str | None = None, *, among: int = 1, most_deals: int = MOST_DEALS
) -> Fairness:
    """A total has one figure from each deal, so its figures are independent.

    Totals do share deals. Bonferroni's correction holds however they depend on one another.
    """
    totals: defaultdict[tuple[str | None, int | None, str, str], _Total] = defaultdict(_Total)
    deals = hands = 0
    sample = iter(sample)
    for game, seated, luck in islice(sample, most_deals):
        seats = set()
        for found in luck:
            player = None if found.seat is None else seated[found.seat]
            if player is not None and only in (None, player):
                seats.add(found.seat)
                totals[player, None, game, found.prize].add(found)
            if only is None:
                totals[None, found.seat, game, found.prize].add(found)
        deals += bool(seats)
        hands += len(seats)
    comparisons = len(totals) * among
    compared = [_compared(*subject, total, comparisons) for subject, total in totals.items()]
    compared.sort(
        key=lambda item: (item.p_uncorrected, item.player or "", item.seat or 0, item.game, item.prize)
    )
    least = compared[0].p_value if compared else 1.0
    verdict: Verdict = "no_deals" if not compared else "unusual" if least <= LEVEL else "ordinary"
    players = len({item.player for item in compared} - {None}) * among
    truncated = next(sample, None) is not None
    items = [item for item in compared if (item.player, item.seat) != (None, None)]
    tables = [item for item in compared if (item.player, item.seat) == (None, None)]
    return Fairness(verdict, least, LEVEL, deals, hands, players, comparisons, truncated, items, tables)


def _compared(
    player: str | None, seat: int | None, game: str, prize: str, total: _Total, comparisons: int
) -> Comparison:
    hands = total.hands()
    alone = chance.p_value(hands, total.observed)
    held = total.deals * (len(SEATS) if (player, seat) == (None, None) else 1)
    figures = held, total.observed, round(chance.expected(hands), 2)
    return Comparison(
        player, seat, game, prize, *figures, rounded(alone), rounded(min(1, alone * comparisons))
    )
