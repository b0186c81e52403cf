"""Bots playing one deal."""

from random import Random
from typing import Any

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import TILES
from events.model.types import SEATS
from projections.games.habits import Habits
from projections.games.wuhan.bots.board import Board
from projections.games.wuhan.bots.discards import habitual_discard
from projections.games.wuhan.bots.hands import within_reach
from projections.games.wuhan.bots.reckoning import reckon
from projections.games.wuhan.bots.tactics import PLAIN, choose_chow, choose_discard, choose_goal
from projections.games.wuhan.bots.walls import Robbery, shuffle

# How often a bot takes a win, and how often it throws a red or a wild rather than declare its kong.
TAKES_WIN = 0.97
THROWS_KONG = 0.15
# How often a pending fault is planted at a move that suits it.
PLANTS = 0.1


class Play:
    """One deal. `log` is what the game server would record, with `fault` planted if a move suits it."""

    def __init__(
        self,
        options: Options,
        random: Random,
        dealer: int,
        fault: str | None,
        *,
        last_wild: str | None,
        log_wall: bool,
        habits: Habits | None = None,
    ) -> None:
        self.random, self.fault, self.last_wild = random, fault, last_wild
        self.habits, self.away = habits, habits.away(random) if habits else []
        self.fault_at: int | None = None
        self.over = False
        # Who won, and the game's own points before the stake. A false win has neither.
        self.winner: int | None = None
        self.points = [0, 0, 0, 0]
        hands, indicator, wall, rigged, self.robbery = shuffle(random, dealer, options.kong_tiles, habits)
        self.board = Board(options, dealer, hands, indicator, wall)
        self.goals = [choose_goal(hand, random) for hand in hands]
        # Only a seat that was one tile short when it last discarded looks for a win.
        self.close = [False] * 4
        dealt: dict[str, Any] = {"type": "dealt", "dealer": dealer, "hands": hands, "indicator": indicator}
        if log_wall or fault in ("bad_deal", "wrong_draw"):
            dealt["wall"] = list(wall)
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
        board = self.board
        self.log += self.notes("auto_play")
        while not self.over and len(self.log) <= most_moves:
            if board.step == "discarded":
                self._answer_discard()
            elif board.step == "drew_last":
                self._answer_last_draw()
            elif board.step == "konged":
                self._draw(board.mover, replacement=True)
            elif board.step != "added":
                self._take_turn(board.mover)
            elif not self._another_wins():
                board.let_kong_stand()

    def notes(self, what: str) -> list[dict[str, Any]]:
        """A note on each seat that leaves this deal to the server's bot."""
        return [{"type": "noted", "what": what, "seat": seat} for seat in self.away]

    def _take_turn(self, seat: int) -> None:
        board, chance = self.board, self.random.random
        place = board.places[seat]
        hand, wild, may_kong = place.hand, board.wild, board.may_kong
        if board.step != "took" and self._wins(seat):
            return
        if self.fault and self._misplays(seat):
            return
        spare = next((red for red in board.reds if red in hand), None)
        most_wilds = (
            board.options.small_win_wilds if self.goals[seat] is PLAIN else board.options.big_win_wilds
        )
        if spare is None and hand.count(wild) > most_wilds:
            spare = wild
        if spare and may_kong and chance() > THROWS_KONG:
            self._kong(seat, "wild" if spare == wild else "red", spare)
        elif spare:
            self._discard(seat, spare)
            if spare == wild and may_kong and chance() < 0.5:
                self._draw(seat, replacement=True)
        elif not (may_kong and self._kongs(seat)):
            tile, close = choose_discard(hand, wild, self.goals[seat])
            if self.habits:
                tile, close = (
                    habitual_discard(board, seat, self.habits, self.random, seat in self.away) or tile,
                    True,
                )
            self._discard(seat, tile)
            self.close[seat] = close and bool(place.melded) and within_reach(hand, place.melded, wild, 1)

    def _kongs(self, seat: int) -> bool:
        place = self.board.places[seat]
        hand = place.hand
        for tile in place.pungs():
            if tile in hand:
                self._kong(seat, "added", tile)
                return True
        if hand.count(hand[-1]) == 4 and hand[-1] != self.board.wild:
            self._kong(seat, "concealed", hand[-1])
            return True
        return False

    def _answer_discard(self) -> None:
        board = self.board
        if not board.is_special(board.tile) and (self._another_wins() or self._claims()):
            return
        skips = self.fault == "out_of_turn" and not board.last_round_due and self.random.random() < PLANTS
        self._draw((board.mover + 1 + skips) % 4)
        if skips:
            self._planted()

    def _answer_last_draw(self) -> None:
        board = self.board
        if self._wins(board.mover):
            return
        if board.last_draws < 4:
            self._draw((board.mover + 1) % 4)
        else:
            self.log.append({"type": "exhausted"})
            self.over = True

    def _claims(self) -> bool:
        board, tile = self.board, self.board.tile
        for seat in SEATS:
            place = board.places[seat]
            if seat != board.mover and place.hand.count(tile) > 1 and tile in self.goals[seat].tiles:
                if place.hand.count(tile) == 3 and board.may_kong:
                    self._claim(seat, "kong", [tile] * 3)
                    return True
                if not (self.goals[seat].runs and place.melded) or self.random.random() < 0.6:
                    self._claim(seat, "pung", [tile] * 2)
                    return True
        cheats = self.fault == "illegal_claim" and self.random.random() < 2 * PLANTS
        seat = (board.mover + 1 + cheats) % 4
        goal, place = self.goals[seat], board.places[seat]
        if goal.runs and tile in goal.tiles:
            tiles = choose_chow(place.hand, tile, (board.wild, *board.reds), opened=bool(place.melded))
            if tiles:
                self._claim(seat, "chow", list(tiles))
                if cheats:
                    self._planted()
                return True
        return False

    def _another_wins(self) -> bool:
        seat = self.board.mover
        return any(self.close) and any(self._wins((seat + step) % 4) for step in (1, 2, 3))

    def _wins(self, seat: int) -> bool:
        if not self.close[seat]:
            return False
        points = reckon(self.board, seat, self.last_wild)
        if points is None and self.fault == "false_win" and self.board.winning_ways(seat):
            # The server forgets the room's minimum.
            self._win(seat)
            self._planted()
        elif points is not None and self.random.random() <= TAKES_WIN:
            self._win(seat)
            self.winner, self.points = seat, points
        return self.over

    def _misplays(self, seat: int) -> bool:
        """Perhaps plant the fault in this turn, and say whether that moved the game on."""
        board, random = self.board, self.random
        hand = board.places[seat].hand
        tile = hand[-1]
        if board.step != "drew" or board.is_special(tile) or random.random() > PLANTS:
            return False
        if self.fault == "out_of_place":
            self.log.append(dict(self.log[-1]))
            self._planted()
        elif self.fault == "illegal_kong" and board.may_kong:
            self._kong(seat, "wild", tile)
            self._planted()
        elif self.fault == "false_win" and not board.winning_ways(seat):
            self._win(seat)
            self._planted()
        elif self.fault == "not_held":
            # The server logs another tile than the one thrown, and nobody claims it.
            logged = random.choice([t for t in TILES if not board.is_special(t) and t not in hand])
            self._discard(seat, tile)
            self.log[-1]["tile"] = logged
            self._planted()
            self._draw((seat + 1) % 4)
        return self.fault is None

    def _stage(self, robbery: Robbery) -> None:
        robber, victim, bait, tile = robbery
        self._discard(self.board.dealer, bait)
        self._claim(robber, "pung", [bait] * 2)
        self._discard(robber, tile)
        self._claim(victim, "pung", [tile] * 2)
        self._kong(victim, "added", tile)
        self.close[robber] = True

    def _draw(self, seat: int, *, replacement: bool = False) -> None:
        wall = self.board.wall
        swaps = self.fault == "wrong_draw" and wall[0] != wall[-1] and self.random.random() < PLANTS
        end = -1 if replacement != swaps else 0
        self.board.draw(seat, wall[end], replacement=replacement)
        self.log.append({"type": "drew", "seat": seat, "tile": wall.pop(end)})
        if swaps:
            self._planted()

    def _discard(self, seat: int, tile: str) -> None:
        self.board.discard(seat, tile)
        self.log.append({"type": "discarded", "seat": seat, "tile": tile})

    def _claim(self, seat: int, meld: str, tiles: list[str]) -> None:
        self.board.claim(seat, tiles)
        self.log.append({"type": "claimed", "seat": seat, "meld": meld, "tiles": tiles})

    def _kong(self, seat: int, kind: str, tile: str) -> None:
        self.board.kong(seat, kind, tile)
        self.log.append({"type": "kong_declared", "seat": seat, "kind": kind, "tile": tile})

    def _win(self, seat: int) -> None:
        self.log.append({"type": "won", "seat": seat})
        self.over = True

    def _planted(self) -> None:
        self.fault, self.fault_at = None, len(self.log) - 1
