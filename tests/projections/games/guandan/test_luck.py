"""What is counted in a Guandan hand, and the tables of bombs against a fresh count."""

from functools import cache
from itertools import product
from math import factorial, prod

from events.games.guandan.cards import LEVELS
from events.model.decode import load
from events.model.types import SEATS
from projections.games import game_named
from projections.games.guandan.beats import SMALLEST_BOMB
from projections.games.guandan.hands import HAND_SIZE
from projections.games.guandan.luck import (
    BOMBS_IN_A_DEAL,
    BOMBS_IN_A_HAND,
    JOKERS,
    PACK_SIZE,
    RANK_SIZE,
    luck_of,
)
from tests.projections.fair_play.deals.dealing import match_of_deals

# Counts of deals are packed side by side in one integer, this many bits for each number of bombs.
BITS = 256


def test_a_hands_prizes_at_level_two():
    hand = "SB SB HR HR H2 S2 S2 C2 SA SA CA SK SQ SQ CQ CQ DQ S3 S4 S5 S6 S7 S8 S9 ST SJ C3"
    deal = {"type": "dealt", "hands": [hand.split(), None, None, None]}
    started, *events = map(load, match_of_deals("m", "guandan", "abcd", [deal]))
    luck = luck_of(game_named("guandan").table(started), events)
    assert [found[:3] for found in luck] == [
        (0, "jokers", 4),
        (0, "wilds", 1),
        (0, "high_cards", 7),
        (0, "bombs", 3),
    ]


def test_the_tables_of_bombs_are_a_count_of_every_deal():
    assert (bombs_law(1), bombs_law(4)) == (BOMBS_IN_A_HAND, BOMBS_IN_A_DEAL)


def bombs_law(hands):
    """The chance of each number of bombs in so many hands of a deal, counting deals a rank at a time."""
    rest = PACK_SIZE - hands * HAND_SIZE

    @cache
    def deals(ranks, room, spare):
        """The ways to fill hands with this much room, and the rest of the pack, from the ranks left."""
        if ranks < 0:
            return 1
        total = 0
        for split, unseen, ways, bombs in _splits(RANK_SIZE if ranks else JOKERS, hands):
            left = sorted(map(int.__sub__, room, split))
            if left[0] >= 0 and unseen <= spare:
                total += ways * deals(ranks - 1, tuple(left), spare - unseen) << BITS * bombs
        return total

    packed = deals(len(LEVELS), (HAND_SIZE,) * hands, rest)
    counts = [packed >> shift & (1 << BITS) - 1 for shift in range(0, packed.bit_length(), BITS)]
    return tuple(count / sum(counts) for count in counts)


@cache
def _splits(cards, hands):
    """Each way that a rank can fall: the cards in each hand and elsewhere, its ways, and its bombs."""
    found = []
    for split in product(range(cards + 1), repeat=hands):
        unseen = cards - sum(split)
        if unseen == 0 or (unseen > 0 and hands < len(SEATS)):
            ways = factorial(cards) // prod(map(factorial, (*split, unseen)))
            found.append((split, unseen, ways, sum(count >= SMALLEST_BOMB for count in split)))
    return found
