"""What some cards can be read as at a level, and which reading beats which (G3 to G12)."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from msgspec import Struct

from events.games.guandan.cards import CARDS, LEVELS, RANKS
from events.games.guandan.types import StatedReading

SETS = {1: "single", 2: "pair", 3: "triple"}
# A run's length in ranks, and its cards of each rank (G7).
RUNS = {"straight": (5, 1), "straight_flush": (5, 1), "tube": (3, 2), "plate": (2, 3)}
# The ace is lowest or highest, and nothing wraps round (G9).
RUN_ORDER = ("A", *LEVELS)
JOKER_BOMB = "BBRR"
# What beats every other kind, from the bottom, by kind and size (G11).
TRUMPS = (
    ("bomb", 4),
    ("bomb", 5),
    ("straight_flush", 5),
    *(("bomb", size) for size in range(6, 11)),
    ("joker_bomb", 4),
)
TRUMP_POWER = 100
TRUMP_POWERS = {trump: TRUMP_POWER * place for place, trump in enumerate(TRUMPS, 1)}
PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53)


class Reading(Struct, frozen=True, gc=False):
    kind: str
    rank: str | None
    size: int
    # Orders the readings of one kind; from `TRUMP_POWER` up, of all kinds.
    power: int

    def shown(self) -> dict[str, str | int | None]:
        return {"kind": self.kind, "rank": self.rank, "size": self.size}


Readings = tuple[Reading, ...]


def beats(reading: Reading, other: Reading) -> bool:
    """G11."""
    return reading.power > other.power and (reading.kind == other.kind or reading.power >= TRUMP_POWER)


def beating(readings: Readings, table: Readings) -> Readings:
    """Those of `readings` that beat one on the table (G12)."""
    staying: Readings = ()
    for reading in readings:
        for other in table:
            if beats(reading, other):
                staying += (reading,)
                break
    return staying


def run_ranks(kind: str, top: str) -> tuple[str, ...]:
    end = RUN_ORDER.index(top, 1) + 1
    return RUN_ORDER[end - RUNS[kind][0] : end]


@cache
def runs_of(kind: str) -> list[tuple[str, frozenset[str]]]:
    """The top and the ranks of each run of a kind, lowest first."""
    return [(top, frozenset(run_ranks(kind, top))) for top in RUN_ORDER[RUNS[kind][0] - 1 :]]


class Ranking:
    """The cards' order and readings at one level."""

    __slots__ = ("in_any_suits", "level", "shapes", "straights", "strength", "wild")

    def __init__(self, level: str) -> None:
        self.level = level
        self.wild = "H" + level
        ranks = [*(rank for rank in LEVELS if rank != level), level, "B", "R"]
        self.strength = {rank: place for place, rank in enumerate(ranks)}  # G3
        # A play's shape is the product of these: a prime for each rank, and one for the wilds.
        self.shapes = {card: PRIMES[RANKS.index(card[1])] for card in CARDS}
        self.shapes[self.wild] = PRIMES[len(RANKS)]
        # Only combinations are remembered, so neither memo outgrows a few thousand entries.
        # The readings of each shape. A straight's has two sets: in mixed suits, and in one.
        self.in_any_suits: dict[int, Readings] = {}
        self.straights: dict[int, tuple[Readings, Readings]] = {}

    def read(self, cards: Sequence[str], max_bomb: int) -> Readings:
        """The readings of a play that has no `as` (G12)."""
        if len(cards) > max_bomb:
            return ()
        shape, shapes = 1, self.shapes
        for card in cards:
            shape *= shapes[card]
        return self.in_any_suits.get(shape) or self.read_shape(shape, cards)

    def read_shape(self, shape: int, cards: Sequence[str]) -> Readings:
        """The same, for a shape that is not among `in_any_suits`."""
        if shape not in self.straights:
            readings = self.read_ranks(cards)
            if not readings:
                return ()
            if readings[-1].kind != "straight":
                return self.in_any_suits.setdefault(shape, readings)
            self.straights[shape] = readings, self.with_flushes(cards, readings)
        return self.straights[shape][self.in_one_suit(cards)]

    def read_ranks(self, cards: Sequence[str]) -> Readings:
        """The readings that don't turn on suits, runs last."""
        size = len(cards)
        naturals = "".join(sorted([card[1] for card in cards if card != self.wild]))
        return tuple([self.reading(*form, size) for form in forms(naturals or self.level * size, size)])  # G4

    def in_one_suit(self, cards: Sequence[str]) -> bool:
        suit, wild = None, self.wild
        for card in cards:
            if card != wild and card[0] != suit:
                if suit is not None:
                    return False
                suit = card[0]
        return True

    def with_flushes(self, cards: Sequence[str], readings: Readings) -> Readings:
        flushes = tuple(self.reading("straight_flush", r.rank, 5) for r in readings if r.kind == "straight")
        return readings + flushes if self.wild in cards else flushes

    def claimed(self, readings: Readings, claim: StatedReading) -> Readings:
        """Those of a play's readings that `as` allows (G12)."""
        kind, rank = claim.kind, claim.rank
        if len(readings) == 1:
            only = readings[0]
            if rank is not None and rank != only.rank:
                return ()
            if only.kind == "straight_flush" and kind == "straight":
                return (self.reading(kind, only.rank, 5),)
            return readings if kind == only.kind else ()
        return tuple(r for r in readings if r.kind == kind and rank in (None, r.rank))

    def reading(self, kind: str, rank: str | None, size: int) -> Reading:
        power = 0 if rank is None else LEVELS.index(rank) if kind in RUNS else self.strength[rank]
        return Reading(kind, rank, size, power + TRUMP_POWERS.get((kind, size), 0))

    def stand_ins(self, cards: Sequence[str], reading: Reading) -> list[str]:
        """What the wilds stand for in a reading: cards in a straight flush, and otherwise ranks."""
        naturals = [card for card in cards if card != self.wild]
        held = Counter(card[1] for card in naturals)
        if reading.rank is None:
            return []
        if reading.kind in RUNS:
            wanted = Counter(run_ranks(reading.kind, reading.rank) * RUNS[reading.kind][1])
        elif reading.kind == "full_house":
            # Two wilds are a pair of any other rank: name their own where that will do.
            others = (rank for rank in (*held, self.level, *LEVELS) if rank != reading.rank)
            wanted = Counter({reading.rank: 3, next(others): 2})
        else:
            wanted = Counter({reading.rank: reading.size})
        suit = naturals[0][0] if reading.kind == "straight_flush" else ""
        return [suit + rank for rank in (wanted - held).elements()]

    def laid_out(self, cards: Sequence[str], readings: Readings) -> list[str]:
        """By the strongest reading: a run upwards, a triple before its pair, a wild where it stands."""
        rest = self.sorted(cards)
        reading = max(readings, key=lambda reading: reading.power, default=None)
        if reading is None or reading.rank is None:
            return rest
        if reading.kind in RUNS:
            ranks = [
                rank for rank in run_ranks(reading.kind, reading.rank) for _ in range(RUNS[reading.kind][1])
            ]
        elif reading.kind == "full_house":
            pair = next((card[1] for card in rest if card != self.wild and card[1] != reading.rank), "")
            ranks = [reading.rank] * 3 + [pair] * 2
        else:
            ranks = [reading.rank] * reading.size
        laid = []
        for rank in ranks:
            laid.append(next((card for card in rest if card[1] == rank and card != self.wild), self.wild))
            rest.remove(laid[-1])
        return laid

    def sorted(self, cards: Sequence[str]) -> list[str]:
        """Highest first, as a player holds them."""
        return sorted(cards, key=lambda card: (-self.strength[card[1]], card != self.wild, CARDS.index(card)))


@lru_cache(maxsize=4096)
def forms(naturals: str, size: int) -> tuple[tuple[str, str | None], ...]:
    """Each kind and rank that wilds can make of these sorted ranks in `size` cards, at any level."""
    if (naturals, size) == (JOKER_BOMB, 4):
        return (("joker_bomb", None),)
    counts, found = Counter(naturals), []
    if len(counts) == 1 and (naturals[0] in LEVELS or len(naturals) == size <= 2):
        found.append((SETS.get(size, "bomb"), naturals[0]))
    if size == 5 and len(counts) <= 2:
        found += [
            ("full_house", rank)
            for rank in LEVELS
            if (rank in counts or len(counts) == 1) and is_full_house(counts, rank)
        ]
    for kind in ("tube", "plate", "straight"):
        length, width = RUNS[kind]
        if size == length * width and max(counts.values()) <= width:
            found += [(kind, top) for top, ranks in runs_of(kind) if ranks.issuperset(counts)]
    return tuple(found)


def is_full_house(counts: Counter[str], triple: str) -> bool:
    """Whether wilds can fill these natural cards up to that triple and a pair of another rank (G6)."""
    others = [rank for rank in counts if rank != triple]
    if counts[triple] > 3 or len(others) > 1:
        return False
    return all(counts[rank] == 2 or (counts[rank] == 1 and rank in LEVELS) for rank in others)


@cache
def ranking_at(level: str) -> Ranking:
    return Ranking(level)
