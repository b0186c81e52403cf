"""The bots' tricks. Turns are worked out apart from the fold's, so that each tests the other."""

from typing import Any

from events.games.guandan.cards import LEVELS, SUITS
from events.games.guandan.types import StatedReading
from projections.games.guandan.bots.draft import Draft
from projections.games.guandan.bots.player import Group, Player
from projections.games.guandan.combinations import Ranking, Readings, beating


class Tricks:
    def __init__(self, draft: Draft, ranking: Ranking, hands: list[list[str]]) -> None:
        self.draft, self.random, self.ranking = draft, draft.random, ranking
        self.players = [Player(draft.random, ranking, draft.options.max_bomb, hand) for hand in hands]
        self.order: list[int] = []
        self.table: Readings = ()
        self.over = False
        self.away = draft.habits.away(draft.random) if draft.habits else []

    def play_out(self, leader: int, most_tricks: int | None) -> tuple[int, ...] | None:
        """The order of going out, or None if the deal is broken off after `most_tricks`."""
        for seat in self.away:
            self.draft.write("noted", what="auto_play", seat=seat)
        tricks = 0
        while not self.over and tricks != most_tricks:
            leader = self.trick(leader)
            tricks += 1
        for seat in self.away:
            self.draft.write("noted", what="manual_play", seat=seat)
        return tuple(self.order) if self.over else None

    def next_in(self, seat: int) -> int:
        return next(other % 4 for other in range(seat + 1, seat + 4) if other % 4 not in self.order)

    def trick(self, leader: int) -> int:
        """Play one trick, and give the next leader."""
        draft = self.draft
        self.table = ()
        if self.ripe("pass_on_lead") and draft.plants("pass_on_lead"):
            draft.write("passed", seat=leader)
            leader = self.next_in(leader)
        elif draft.fault == "out_of_turn" and self.order and draft.plants("out_of_turn"):
            leader = self.next_in(leader)
        self.play(leader, self.odd_cards(self.players[leader]) or self.lead(leader))
        last = seat = leader
        while not self.over and (seat := (seat + 1) % 4) != last:
            player = self.players[seat]
            if not player.groups:
                continue
            if group := self.too_low(player) or self.follow(seat, last):
                self.play(seat, group)
                last = seat
            # Left-out passes could make a planted fault read as a legal move.
            elif draft.logged_passes == 1 or draft.fault or self.random.random() < draft.logged_passes:
                draft.events.append({"type": "passed", "seat": seat})
        if last not in self.order or self.over:
            return last
        return last ^ 2 if draft.options.lead_after_out == "partner" else self.next_in(last)

    def lead(self, seat: int) -> Group:
        habits, player = self.draft.habits, self.players[seat]
        if habits and seat not in self.away:
            shares = habits.taker(self.random, "shared_hands", seat) == seat ^ 2
            if shares and (group := player.lead_to(self.players[seat ^ 2])):
                return group
            if self.random.random() < habits.skills[seat].careless:
                return player.lead_any()
        return player.lead()

    def follow(self, seat: int, last: int) -> Group | None:
        habits, player, partners = self.draft.habits, self.players[seat], seat ^ 2 == last
        if habits:
            skill = habits.skills[seat]
            spares = not partners and habits.taker(self.random, "soft_play", seat) == last
            if spares or seat in self.away or self.random.random() < skill.careful:
                return None
            if self.random.random() < skill.careless:
                return player.follow_any(self.table)
        return player.follow(self.table, partners=partners)

    def play(self, seat: int, group: Group) -> None:
        draft, cards, readings = self.draft, group.cards, group.readings
        event: dict[str, Any] = {"type": "played", "seat": seat, "cards": cards}
        readings = beating(readings, self.table) or readings
        if readings and self.ripe("wrong_claim") and draft.plants("wrong_claim"):
            ranks = [rank for rank in LEVELS if all(rank != reading.rank for reading in group.readings)]
            event["as"] = {
                "kind": "bomb" if readings[0].rank is None else readings[0].kind,
                "rank": self.random.choice(ranks),
            }
        elif readings and self.random.random() < draft.claims:
            kind, rank = readings[-1].kind, readings[-1].rank
            event["as"] = {"kind": kind} if rank is None else {"kind": kind, "rank": rank}
            readings = self.ranking.claimed(readings, StatedReading(kind, rank))
        if len(cards) == 1 and self.ripe("not_held"):
            event["cards"] = [self.unheld_twin(self.players[seat], cards[0])]
        draft.events.append(event)
        self.table = readings
        if not self.players[seat].groups:
            self.order.append(seat)
            self.over = seat ^ 2 in self.order

    def ripe(self, code: str) -> bool:
        """Spreads planted faults over the deal."""
        return self.draft.fault == code and self.random.random() < 0.2

    def odd_cards(self, player: Player) -> Group | None:
        """Two unlike singles, as a planted `not_a_combination`."""
        if not self.ripe("not_a_combination"):
            return None
        singles = [group for group in player.groups if len(group.cards) == 1][:2]
        cards = [group.cards[0] for group in singles]
        if len(cards) < 2 or self.ranking.read(cards, 2) or not self.draft.plants("not_a_combination"):
            return None
        player.groups = [group for group in player.groups if all(group is not single for single in singles)]
        return Group(0, cards, ())

    def too_low(self, player: Player) -> Group | None:
        """A planted `does_not_beat`. Once a seat is out, it might count as a lead (G14)."""
        if self.order or not self.ripe("does_not_beat"):
            return None
        for place, group in enumerate(player.groups):
            if len(group.cards) == self.table[0].size and not beating(group.readings, self.table):
                self.draft.plants("does_not_beat")
                return player.groups.pop(place)
        return None

    def unheld_twin(self, player: Player, card: str) -> str:
        """The same rank in a suit that the player lacks, as a planted `not_held`; else the card itself."""
        for twin in (suit + card[1] for suit in SUITS if card[1] in LEVELS):
            if twin != card and not player.holds(twin) and self.draft.plants("not_held"):
                return twin
        return card
