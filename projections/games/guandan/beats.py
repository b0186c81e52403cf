"""Whether a hand could beat a play, and at what cost (G4 to G11)."""

from enum import IntEnum
from functools import lru_cache

from events.games.guandan.cards import CARDS, LEVELS, RANKS, SUITS
from projections.games.guandan.combinations import (
    RUN_ORDER,
    RUNS,
    SETS,
    TRUMP_POWER,
    Ranking,
    Reading,
    ranking_at,
    run_ranks,
)
from projections.games.guandan.hands import to_bytes

# Each run's power, and the places in `RANKS` of its ranks.
WINDOWS = {
    kind: [
        (LEVELS.index(top), [RANKS.index(rank) for rank in run_ranks(kind, top)])
        for top in RUN_ORDER[length - 1 :]
    ]
    for kind, (length, _) in RUNS.items()
}
SMALLEST_BOMB = 4


class Cost(IntEnum):
    """What following in kind takes, from the dearest."""

    CANNOT = 0
    A_WILD = 1
    BREAKS_A_SET = 2
    NOTHING = 3


class Holding:
    """A known hand, counted by rank."""

    __slots__ = ("cards", "counts", "ranking", "strengths", "wilds")

    def __init__(self, hand: int, ranking: Ranking) -> None:
        self.ranking, self.strengths = ranking, _strengths(ranking.level)
        self.cards = cards = bytearray(to_bytes(hand))
        wild = CARDS.index(ranking.wild)
        self.wilds, cards[wild] = cards[wild], 0
        by_suit = zip(cards[0:52:4], cards[1:52:4], cards[2:52:4], cards[3:52:4], strict=True)
        self.counts = [*map(sum, by_suit), *cards[52:]]

    def follows(self, play: Reading) -> Cost:
        """The cheapest way to beat a play with one of its own kind that is no bomb."""
        if play.power >= TRUMP_POWER:
            return Cost.CANNOT
        if play.kind in RUNS:
            return self._run(play)
        return self._full_house(play) if play.kind == "full_house" else self._set(play)

    def bombs(self, play: Reading, max_bomb: int) -> bool:
        """Whether a bomb of any kind beats it."""
        reading, counts = self.ranking.reading, self.counts
        if counts[-2:] == [2, 2]:
            return True
        for rank, count in zip(LEVELS, counts, strict=False):
            size = min(count + self.wilds, max_bomb)
            if size >= SMALLEST_BOMB and reading("bomb", rank, size).power > play.power:
                return True
        for suit in range(len(SUITS)):
            held = self.cards[suit:52:4]
            if len(held) - held.count(0) + self.wilds >= 5:
                for top, places in WINDOWS["straight_flush"]:
                    fills = [held[place] for place in places].count(0) <= self.wilds
                    if fills and reading("straight_flush", LEVELS[top], 5).power > play.power:
                        return True
        return False

    def lowest_sets(self) -> list[Reading]:
        """The lowest single, pair and triple that break up nothing, if it has them, from the lowest."""
        lowest: dict[int, str] = {}
        for _, count, rank in sorted(zip(self.strengths, self.counts, RANKS, strict=True)):
            if count in SETS:
                lowest.setdefault(count, rank)
        return [self.ranking.reading(SETS[size], rank, size) for size, rank in lowest.items()]

    def _higher(self, play: Reading) -> list[int]:
        return [place for place, strength in enumerate(self.strengths) if strength > play.power]

    def _set(self, play: Reading) -> Cost:
        places = self._higher(play)
        counts = [self.counts[place] for place in places]
        if play.size in counts:
            return Cost.NOTHING
        if max(counts, default=0) > play.size:
            return Cost.BREAKS_A_SET
        if self.wilds:
            # Wilds alone are level cards, and none stands for a joker (G4).
            for place, count in zip(places[:-2], counts, strict=False):
                if count + self.wilds >= play.size and (count or LEVELS[place] == self.ranking.level):
                    return Cost.A_WILD
        return Cost.CANNOT

    def _full_house(self, play: Reading) -> Cost:
        counts, best = self.counts, Cost.CANNOT
        for place in self._higher(play)[:-2]:
            spare = self.wilds - max(0, 3 - counts[place])
            if spare < 0:
                continue
            others = counts[:place] + counts[place + 1 :]
            if counts[place] == 3 and 2 in others:
                return Cost.NOTHING
            if counts[place] >= 3 and max(others) >= 2:
                best = Cost.BREAKS_A_SET
            elif max(others) >= 2 or max(others[:-2]) + spare >= 2:
                best = max(best, Cost.A_WILD)
        return best

    def _run(self, play: Reading) -> Cost:
        width, best = RUNS[play.kind][1], Cost.CANNOT
        for power, places in WINDOWS[play.kind]:
            if power > play.power:
                counts = [self.counts[place] for place in places]
                missing = sum([width - count for count in counts if count < width])
                if not missing and max(counts) < SMALLEST_BOMB:
                    return Cost.NOTHING
                if missing <= self.wilds:
                    best = max(best, Cost.A_WILD if missing else Cost.BREAKS_A_SET)
        return best


@lru_cache(maxsize=16)
def holding(hand: int, level: str) -> Holding:
    """A hand is asked about many times before it changes."""
    return Holding(hand, ranking_at(level))


@lru_cache(maxsize=len(LEVELS))
def _strengths(level: str) -> list[int]:
    return [ranking_at(level).strength[rank] for rank in RANKS]
