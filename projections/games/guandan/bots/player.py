"""A bot's hand: it sorts its cards into combinations as a player does, and picks what to play."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from events.games.guandan.cards import SUITS
from projections.games.guandan.combinations import (
    RUN_ORDER,
    RUNS,
    SETS,
    TRUMP_POWER,
    Ranking,
    Readings,
    beating,
    run_ranks,
)

WINDOWS = {
    kind: [run_ranks(kind, top) for top in RUN_ORDER[length - 1 :]] for kind, (length, _) in RUNS.items()
}


class Group(NamedTuple):
    """Cards that a bot means to play together; groups sort from the weakest."""

    power: int
    cards: list[str]
    readings: Readings


class Sorter:
    """Takes combinations out of some cards, the dearest first."""

    def __init__(self, random: Random, ranking: Ranking, max_bomb: int, cards: list[str]) -> None:
        self.random, self.max_bomb = random, max_bomb
        self.wilds = [card for card in cards if card == ranking.wild]
        self.by_rank: dict[str, list[str]] = {rank: [] for rank in ranking.strength}
        for card in cards:
            if card != ranking.wild:
                self.by_rank[card[1]].append(card)

    def groups(self) -> Iterator[list[str]]:
        by_rank = self.by_rank
        if len(by_rank["B"]) == len(by_rank["R"]) == 2:
            yield by_rank.pop("B") + by_rank.pop("R")
        bombs = [cards[:] for cards in by_rank.values() if len(cards) >= 4]
        for bomb in bombs:
            by_rank[bomb[0][1]].clear()
        yield from self.flushes()
        for kind in ("plate", "tube", "straight"):
            yield from self.runs(kind)
        sets = bombs + [cards for cards in by_rank.values() if cards]
        self.spend_wilds(sets)
        pairs = [cards for cards in sets if len(cards) == 2]
        for cards in sets:
            if len(cards) == 3 and pairs and self.random.random() < 0.7:
                cards += pairs[0]
                pairs.pop(0).clear()
        yield from filter(None, sets)

    def flushes(self) -> Iterator[list[str]]:
        by_rank = self.by_rank
        for suit in SUITS:
            ranks = {rank for rank, cards in by_rank.items() if suit + rank in cards}
            for window in WINDOWS["straight_flush"]:
                missing = 5 - len(ranks.intersection(window))
                if missing <= min(1, len(self.wilds)) and self.random.random() < 0.7:
                    cards = [suit + rank for rank in window if rank in ranks]
                    for card in cards:
                        by_rank[card[1]].remove(card)
                    yield cards + [self.wilds.pop() for _ in range(missing)]
                    break

    def runs(self, kind: str) -> Iterator[list[str]]:
        """Runs that break up few larger sets."""
        by_rank, width = self.by_rank, RUNS[kind][1]
        for window in WINDOWS[kind]:
            missing = broken = 0
            for rank in window:
                spare = len(by_rank[rank]) - width
                if spare < 0:
                    missing -= spare
                elif spare:
                    broken += 1
            if missing > len(self.wilds) or broken > len(window) // 2:
                continue
            if self.random.random() < (0.7, 0.15, 0.03)[missing]:
                cards = [by_rank[rank].pop() for rank in window for _ in range(width) if by_rank[rank]]
                yield cards + [self.wilds.pop() for _ in range(missing)]

    def spend_wilds(self, sets: list[list[str]]) -> None:
        """Most make or lengthen a bomb or a triple; some are kept as level cards."""
        kept = []
        for wild in self.wilds:
            hosts = [cards for cards in sets if 1 < len(cards) < self.max_bomb and cards[0][1] not in "BR"]
            if hosts and self.random.random() < 0.85:
                self.random.choice([cards for cards in hosts if len(cards) > 2] or hosts).append(wild)
            else:
                kept.append(wild)
        sets.append(kept)


class Player:
    def __init__(self, random: Random, ranking: Ranking, max_bomb: int, cards: list[str]) -> None:
        self.random, self.ranking, self.max_bomb = random, ranking, max_bomb
        self.groups = sorted(map(self.group, Sorter(random, ranking, max_bomb, cards).groups()))

    def group(self, cards: list[str]) -> Group:
        readings = self.ranking.read(cards, self.max_bomb)
        return Group(readings[-1].power, cards, readings)

    def holds(self, card: str) -> bool:
        return any(card in group.cards for group in self.groups)

    def lead(self) -> Group:
        """One of the weakest groups."""
        return self.groups.pop(min(len(self.groups) - 1, int(self.random.random() ** 2 * 3)))

    def lead_any(self) -> Group:
        """Any group but a bomb, while there is one."""
        plain = sum(group.power < TRUMP_POWER for group in self.groups)
        return self.groups.pop(self.random.randrange(plain or 1))

    def lead_to(self, partner: "Player") -> Group | None:
        """A cheat's lead: the weakest group that the partner can follow with a whole set or run."""
        ranks = Counter(
            card[1] for group in partner.groups for card in group.cards if card != self.ranking.wild
        )
        theirs = [
            group.readings for group in partner.groups if len(group.cards) > 3 and group.power < TRUMP_POWER
        ]
        theirs += [
            (self.ranking.reading(SETS[size], rank, size),) for rank, size in ranks.items() if size in SETS
        ]
        for place, group in enumerate(self.groups):
            if any(beating(readings, group.readings) for readings in theirs):
                return self.groups.pop(place)
        return None

    def follow_any(self, table: Readings) -> Group | None:
        """Any group that beats the table, whatever it wastes."""
        places = [place for place, group in enumerate(self.groups) if beating(group.readings, table)]
        return self.groups.pop(self.random.choice(places)) if places else None

    def follow(self, table: Readings, *, partners: bool) -> Group | None:
        """The cheapest group that beats the table, if it is worth playing; `partners` if the table is."""
        chance, groups = self.random.random(), self.groups
        if not table:
            return self.lead()
        if partners and chance > 0.25 and len(groups) > 1:
            return None
        kinds = [reading.kind for reading in table]
        for place, group in enumerate(groups):
            if group.power >= TRUMP_POWER:
                if len(groups) > 3 and (partners or chance > 0.15):
                    break
                if beating(group.readings, table):
                    return groups.pop(place)
            elif group.readings[-1].kind in kinds and beating(group.readings, table):
                return groups.pop(place)
        return self.split(table) if chance > 0.6 and kinds[0] in SETS.values() else None

    def split(self, table: Readings) -> Group | None:
        """Break up a pair or a triple to follow."""
        size = table[0].size
        for place, group in enumerate(self.groups):
            if size < len(group.cards) <= 3 and group.power > table[0].power:
                self.groups[place] = self.group(group.cards[size:])
                self.groups.sort()
                return self.group(group.cards[:size])
        return None
