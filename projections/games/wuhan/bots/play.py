"""Bots playing one deal, on a real table that does their bookkeeping and scoring."""

from random import Random
from typing import Any

from events.games.wuhan.tiles import TILES
from events.games.wuhan.types import Claimed, Discarded, Drew, Exhausted, KongDeclared, Won, WuhanDealt
from events.model.types import SEATS, Event
from projections.games.wuhan.bots.tactics import PLAIN, choose_chow, choose_discard, choose_goal
from projections.games.wuhan.bots.walls import Robbery, shuffle
from projections.games.wuhan.deal import (
    ADDED_KONG,
    DISCARDED,
    DREW,
    LAST_DRAWS,
    LAST_ROUND,
    NEXT_SEAT,
    REPLACED,
    SHORT_WALL,
    UNDRAWN,
)
from projections.games.wuhan.scoring import OPENINGS
from projections.games.wuhan.showdown import read_hand
from projections.games.wuhan.table import WuhanTable
from projections.games.wuhan.wins import one_tile_short

TYPE_NAMES: dict[type[Event], object] = {
    kind: kind.__struct_config__.tag for kind in (Drew, Discarded, Claimed, KongDeclared, Won, Exhausted)
}
# How often a bot takes a win, and how often it throws a red or a wild rather than declare its kong.
TAKES_WIN = 0.97
THROWS_KONG = 0.15
# How often a pending fault is planted at a move that suits it.
PLANTS = 0.1


class Play:
    """One deal. `log` is what the game server would record, with `fault` planted if a move suits it."""

    def __init__(
        self, table: WuhanTable, random: Random, dealer: int, fault: str | None, *, log_wall: bool
    ) -> None:
        self.table, self.random, self.fault = table, random, fault
        self.fault_at: int | None = None
        hands, indicator, self.wall, rigged, self.robbery = shuffle(random, dealer, table.options.kong_tiles)
        first, second, third, fourth = map(tuple, hands)
        table.apply(
            WuhanDealt(
                match="", seq=0, dealer=dealer, hands=(first, second, third, fourth), indicator=indicator
            )
        )
        assert table.current
        self.deal = table.current
        self.goals = [choose_goal(hand, random) for hand in hands]
        # Only a seat that was one tile short when it last discarded looks for a win.
        self.close = [False] * 4
        dealt: dict[str, Any] = {"type": "dealt", "dealer": dealer, "hands": hands, "indicator": indicator}
        if log_wall or fault in ("bad_deal", "wrong_draw"):
            dealt["wall"] = list(self.wall)
        if rigged:
            dealt["meta"] = {"rigged": True}
        self.log = [dealt]
        if fault == "bad_deal":
            hand = random.choice(hands)
            hand[0] = random.choice([tile for tile in TILES if tile != hand[0]])
        if fault in ("bad_deal", "wrong_dealer"):
            self._planted()

    def run(self, most_moves: int) -> None:
        """Play until the deal is over, or has about `most_moves` moves."""
        if self.robbery:
            self._stage(self.robbery)
        table, deal = self.table, self.deal
        while table.in_deal and len(self.log) <= most_moves:
            if deal.phase <= REPLACED:
                self._take_turn(deal.turn)
            elif deal.phase == DISCARDED:
                self._answer_discard()
            elif deal.phase == LAST_ROUND:
                if self._wins(deal.mover):
                    continue
                if deal.last_draws < LAST_DRAWS:
                    self._draw(deal.turn, 0)
                else:
                    self._move(Exhausted)
            elif not (deal.phase == ADDED_KONG and self._another_wins()):
                self._draw(deal.turn, -1)

    def _take_turn(self, seat: int) -> None:
        deal, chance = self.deal, self.random.random
        hand = deal.hands[seat]
        if deal.phase != UNDRAWN and self._wins(seat):
            return
        if self.fault and self._misplays(seat):
            return
        may_kong = deal.left > SHORT_WALL
        spare = next((red for red in deal.reds if red in hand), None)
        plain = self.goals[seat] is PLAIN
        options = self.table.options
        if spare is None and hand.count(deal.wild) > (
            options.small_win_wilds if plain else options.big_win_wilds
        ):
            spare = deal.wild
        if spare and may_kong and chance() > THROWS_KONG:
            self._move(KongDeclared, seat=seat, kind="wild" if spare == deal.wild else "red", tile=spare)
        elif spare:
            self._move(Discarded, seat=seat, tile=spare)
            if spare == deal.wild and may_kong and chance() < 0.5:
                self._draw(seat, -1)
        elif not (may_kong and self._kongs(seat)):
            tile, close = choose_discard(hand, deal.wild, self.goals[seat])
            self._move(Discarded, seat=seat, tile=tile)
            melds = deal.melds[seat]
            self.close[seat] = close and bool(melds) and one_tile_short(hand, melds, deal.wild)

    def _kongs(self, seat: int) -> bool:
        deal = self.deal
        hand = deal.hands[seat]
        for meld in deal.melds[seat]:
            if meld.kind == "pung" and meld.claimed in hand:
                self._move(KongDeclared, seat=seat, kind="added", tile=meld.claimed)
                return True
        if hand.count(hand[-1]) == 4 and hand[-1] != deal.wild:
            self._move(KongDeclared, seat=seat, kind="concealed", tile=hand[-1])
            return True
        return False

    def _answer_discard(self) -> None:
        deal = self.deal
        if deal.tile != deal.wild and deal.tile not in deal.reds and (self._another_wins() or self._claims()):
            return
        seat = deal.turn
        if self.fault == "out_of_turn" and deal.left > deal.last_round_at and self.random.random() < PLANTS:
            self._draw(NEXT_SEAT[seat], 0)
            self._planted()
        else:
            self._draw(seat, 0)

    def _claims(self) -> bool:
        deal, tile = self.deal, self.deal.tile
        for seat in SEATS:
            hand = deal.hands[seat]
            if seat != deal.mover and hand.count(tile) > 1 and tile in self.goals[seat].tiles:
                if hand.count(tile) == 3 and deal.left > SHORT_WALL:
                    self._move(Claimed, seat=seat, meld="kong", tiles=[tile] * 3)
                    return True
                if not (self.goals[seat].runs and deal.melds[seat]) or self.random.random() < 0.6:
                    self._move(Claimed, seat=seat, meld="pung", tiles=[tile] * 2)
                    return True
        cheats = self.fault == "illegal_claim" and self.random.random() < 2 * PLANTS
        seat = NEXT_SEAT[deal.turn] if cheats else deal.turn
        goal = self.goals[seat]
        if goal.runs and tile in goal.tiles:
            tiles = choose_chow(
                deal.hands[seat], tile, (deal.wild, *deal.reds), opened=bool(deal.melds[seat])
            )
            if tiles:
                self._move(Claimed, seat=seat, meld="chow", tiles=list(tiles))
                if cheats:
                    self._planted()
                return True
        return False

    def _another_wins(self) -> bool:
        seat = self.deal.mover
        return any(self.close) and any(self._wins((seat + step) % 4) for step in (1, 2, 3))

    def _wins(self, seat: int) -> bool:
        deal = self.deal
        if not (
            self.close[seat] and deal.tallies[seat][OPENINGS] and read_hand(deal, seat, self.table.options)
        ):
            return False
        if self.random.random() > TAKES_WIN:
            return False
        self._move(Won, seat=seat)
        return True

    def _draw(self, seat: int, end: int) -> None:
        wall = self.wall
        swaps = self.fault == "wrong_draw" and wall[0] != wall[-1] and self.random.random() < PLANTS
        self._move(Drew, seat=seat, tile=wall.pop(-1 - end if swaps else end))
        if swaps:
            self._planted()

    def _misplays(self, seat: int) -> bool:
        """Perhaps plant the fault in this turn, and say whether that moved the game on."""
        deal, random = self.deal, self.random
        hand = deal.hands[seat]
        plain = [tile for tile in TILES if tile != deal.wild and tile not in deal.reds]
        tile = hand[-1]
        if deal.phase != DREW or tile not in plain or random.random() > PLANTS:
            return False
        if self.fault == "out_of_place":
            self.log.append(dict(self.log[-1]))
            self._planted()
        elif self.fault == "illegal_kong" and deal.left > SHORT_WALL:
            self._move(KongDeclared, seat=seat, kind="wild", tile=tile)
            self._planted()
        elif self.fault == "false_win" and not read_hand(deal, seat, self.table.options):
            self._move(Won, seat=seat)
            self._planted()
        elif self.fault == "not_held":
            # The server logs another tile than the one thrown, and nobody claims it.
            logged = random.choice([other for other in plain if other not in hand])
            self._move(Discarded, seat=seat, tile=tile)
            self.log[-1]["tile"] = logged
            self._planted()
            self._draw(deal.turn, 0)
        return self.fault is None

    def _stage(self, robbery: Robbery) -> None:
        robber, victim, bait, tile = robbery
        self._move(Discarded, seat=self.deal.dealer, tile=bait)
        self._move(Claimed, seat=robber, meld="pung", tiles=[bait] * 2)
        self._move(Discarded, seat=robber, tile=tile)
        self._move(Claimed, seat=victim, meld="pung", tiles=[tile] * 2)
        self._move(KongDeclared, seat=victim, kind="added", tile=tile)
        self.close[robber] = True

    def _move(self, event_type: type[Event], /, **fields: Any) -> None:
        self.table.apply(event_type(match="", seq=len(self.log), **fields))
        self.log.append({"type": TYPE_NAMES[event_type], **fields})

    def _planted(self) -> None:
        self.fault, self.fault_at = None, len(self.log) - 1
