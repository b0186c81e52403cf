"""Each player's and each seat's prizes against chance, and one verdict on them all."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice
from typing import Literal

from events.store.database import Connection
from events.store.selection import Selection
from projections.fair_play.deals import chance
from projections.fair_play.deals.sample import SampledDeal, closed_deals

# Fair dealing is called unusual at most this often.
LEVEL = 0.01
# The most deals that a request reads, and a command unless it is told otherwise.
MOST_DEALS = 10_000
MOST_AMONG = 10**9

Verdict = Literal["no_deals", "ordinary", "unusual"]


@dataclass(frozen=True, slots=True)
class Comparison:
    """One prize, for one player or for whoever sat in one seat."""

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


@dataclass(slots=True)
class _Tally:
    observed: int = 0
    hands: Counter[chance.Law] = field(default_factory=Counter)


def fairness(
    connection: Connection, selection: Selection, *, among: int = 1, most_deals: int = MOST_DEALS
) -> Fairness:
    """Of the selection's player alone if it has one, who was picked from `among` players; else of all."""
    deals = closed_deals(connection, selection)
    return judge(deals, selection.player, among=among, most_deals=most_deals)


def judge(
    sample: Iterable[SampledDeal], only: str | None = None, *, among: int = 1, most_deals: int = MOST_DEALS
) -> Fairness:
    """A tally never has two hands of one deal, so its hands are independent.

    Tallies do share deals. Bonferroni's correction holds however they depend on one another.
    """
    tallies: defaultdict[tuple[str | None, int | None, str, str], _Tally] = defaultdict(_Tally)
    # Hashing fractions is slow. Each is kept beside its floats, so that its id stays its own.
    laws: dict[int, tuple[chance.Law, tuple[Fraction, ...]]] = {}
    deals = hands = 0
    sample = iter(sample)
    for match, luck in islice(sample, most_deals):
        counted = [found for found in luck if only in (None, match.players[found.seat])]
        deals += bool(counted)
        hands += len({found.seat for found in counted})
        for found in counted:
            if id(found.chances) not in laws:
                laws[id(found.chances)] = tuple(map(float, found.chances)), found.chances
            holders = (match.players[found.seat], None), (None, found.seat)
            for player, seat in holders if only is None else holders[:1]:
                tally = tallies[player, seat, match.game, found.prize]
                tally.observed += found.count
                tally.hands[laws[id(found.chances)][0]] += 1
    comparisons = len(tallies) * among
    items = [_compared(*subject, tally, comparisons) for subject, tally in tallies.items()]
    items.sort(
        key=lambda item: (item.p_uncorrected, item.player or "", item.seat or 0, item.game, item.prize)
    )
    least = items[0].p_value if items else 1.0
    verdict: Verdict = "no_deals" if not items else "unusual" if least <= LEVEL else "ordinary"
    players = len({item.player for item in items} - {None}) * among
    truncated = next(sample, None) is not None
    return Fairness(verdict, least, LEVEL, deals, hands, players, comparisons, truncated, items)


def _compared(
    player: str | None, seat: int | None, game: str, prize: str, tally: _Tally, comparisons: int
) -> Comparison:
    hands = tuple(sorted(tally.hands.items()))
    alone = chance.p_value(hands, tally.observed)
    figures = tally.hands.total(), tally.observed, round(chance.expected(hands), 2)
    return Comparison(player, seat, game, prize, *figures, _shown(alone), _shown(min(1, alone * comparisons)))


def _shown(p_value: float) -> float:
    return float(f"{p_value:.6g}")
