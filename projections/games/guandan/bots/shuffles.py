"""The bots' shuffles: fair, or with a planted bias."""

from collections import Counter
from random import Random

from events.games.guandan.cards import CARDS
from events.model.types import SEATS
from projections.games.guandan.hands import COPIES, HAND_SIZE
from projections.games.habits import Habits

# Rank by rank, much as the tricks of the last deal left it.
GATHERED = [card for card in CARDS for _ in range(COPIES)]


def deal_hands(random: Random, habits: Habits | None) -> list[list[str]]:
    if habits:
        return habits.best(lambda: _cut(habits.shuffled(random, GATHERED)), _worth)
    pack = list(CARDS * COPIES)
    random.shuffle(pack)
    return _cut(pack)


def _cut(pack: list[str]) -> list[list[str]]:
    return [pack[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS]


def _worth(hands: list[list[str]], seat: int) -> int:
    """As a player would rate it at a glance: its bombs, the longer the better, then its jokers and aces."""
    ranks = Counter(card[1] for card in hands[seat])
    return (
        sum(count - 1 for count in ranks.values() if count >= 4) + 2 * (ranks["B"] + ranks["R"]) + ranks["A"]
    )
