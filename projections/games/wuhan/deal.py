"""Where every tile of one deal is, and what is due next."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import TILES
from events.games.wuhan.types import WuhanDealt
from events.model.types import SEATS
from projections.games.wuhan.scoring import Product, multiplier
from projections.games.wuhan.tiles import COPIES, HAND_SIZE, WALL_SIZE, special_tiles
from projections.games.wuhan.wins import Meld

# The phases, as plain integers because every event reads one. Up to REPLACED, `turn` may kong or discard.
UNDRAWN = 0  # the dealer's first move, or just after a chow or pung
DREW = 1
REPLACED = 2
DISCARDED = 3  # an ordinary draw is due, unless the discard is claimed
RED_DISCARDED = 4  # in this phase and the next two, a replacement is due
KONG = 5
ADDED_KONG = 6
LAST_ROUND = 7  # one of its draws has just been made

NEXT_SEAT = (1, 2, 3, 0)
# A kong needs more tiles than this in the wall (W7).
SHORT_WALL = 4
LAST_DRAWS = 4
NONE_SEEN = dict.fromkeys(TILES, 0)
# An octal digit counts each tile. A carry lowers the sum of the digits, so only the whole set has this sum.
_WEIGHT = {tile: 8**place for place, tile in enumerate(TILES)}
_WHOLE_SET = COPIES * sum(_WEIGHT.values())

# A finding's code, rule, reason and facts.
Fault = tuple[str, str, str, dict[str, Any]]


class Deal(Struct, array_like=True, gc=False):
    # The `seq` of its `dealt`.
    seq: int
    dealer: int
    indicator: str
    wild: str
    # The wild of the match's previous `dealt` (W32).
    last_wild: str | None
    # Red, and the tiles that act like it.
    reds: tuple[str, ...]
    # Of a seat in `unknown`, only the hand's size means anything.
    hands: list[list[str]]
    unknown: list[int]
    wall: list[str] | None
    # With no wall to follow, the copies of each tile that have left it; None once they aren't counted.
    seen: dict[str, int] | None
    left: int
    # An ordinary draw with no more than this left begins the last round (W10).
    last_round_at: int
    melds: list[list[Meld]]
    discards: list[list[str]]
    aside: list[list[str]]
    tallies: list[list[int]]
    # The seat to move, and the one that made the last draw, discard or kong, with its tile.
    turn: int
    mover: int
    tile: str = ""
    phase: int = UNDRAWN
    last_draws: int = 0
    winner: int | None = None

    def take(self, seat: int, tiles: Sequence[str]) -> bool:
        """Take tiles out of a hand. If it lacks them, say so; from then on it is unknown."""
        hand = self.hands[seat]
        size = len(hand) - len(tiles)
        if seat not in self.unknown:
            try:
                for tile in tiles:
                    hand.remove(tile)
            except ValueError:
                self.unknown.append(seat)
                del hand[max(size, 0) :]
                return False
            return True
        del hand[max(size, 0) :]
        return size >= 0

    def pung_of(self, seat: int, tile: str) -> int | None:
        """Where among the seat's melds its pung of `tile` is."""
        # The bound is for a record of endless illegal claims: it keeps replay linear.
        for place, meld in enumerate(self.melds[seat][:HAND_SIZE]):
            if meld.kind == "pung" and meld.claimed == tile:
                return place
        return None

    def add_to_pung(self) -> None:
        """Put the tile in play on the mover's pung. With no such pung, it just lies aside."""
        place = self.pung_of(self.mover, self.tile)
        if place is None:
            self.aside[self.mover].append(self.tile)
        else:
            pung = self.melds[self.mover][place]
            self.melds[self.mover][place] = replace(pung, kind="added", tiles=(*pung.tiles, self.tile))

    def rob_kong(self) -> None:
        """Undo `add_to_pung`: the meld stays a pung (W9)."""
        melds, aside = self.melds[self.mover], self.aside[self.mover]
        if aside[-1:] == [self.tile]:
            aside.pop()
            return
        for place, meld in enumerate(melds):
            if meld.kind == "added" and meld.claimed == self.tile:
                melds[place] = replace(meld, kind="pung", tiles=meld.tiles[:-1])
                return

    def multipliers(self, options: Options) -> list[Product]:
        return [multiplier(tuple(tally), options.scoring, options.wild_kong) for tally in self.tallies]

    def may_replace_wild(self, seat: int) -> bool:
        """Whether a draw by `seat` would make the last discard a wild kong (W8)."""
        discarded_wild = self.phase == DISCARDED and self.tile == self.wild
        return discarded_wild and seat == self.mover and self.left > SHORT_WALL


def lay_out(event: WuhanDealt, options: Options, last_wild: str | None) -> tuple[Deal, Fault | None]:
    """The table as dealt, and what is wrong with it (W1). A bad deal leaves every tile unknown."""
    first, second, third, fourth = event.hands
    tiles = (event.indicator, *first, *second, *third, *fourth, *(event.wall or ()))
    seen = None
    if len(tiles) != len(TILES) * COPIES or sum(itemgetter(*tiles)(_WEIGHT)) != _WHOLE_SET:
        seen = NONE_SEEN.copy()
        for tile in tiles:
            seen[tile] += 1
    fault = _bad_deal(event, seen)
    wild, reds = special_tiles(event.indicator, options.kong_tiles)
    deal = Deal(
        seq=event.seq,
        dealer=event.dealer,
        indicator=event.indicator,
        wild=wild,
        last_wild=last_wild,
        reds=reds,
        hands=[list(first), list(second), list(third), list(fourth)],
        unknown=list(SEATS) if fault else [],
        wall=None if fault or event.wall is None else list(event.wall),
        seen=seen if not fault and event.wall is None else None,
        left=WALL_SIZE,
        last_round_at=options.dead_tiles + LAST_DRAWS,
        melds=[[], [], [], []],
        discards=[[], [], [], []],
        aside=[[], [], [], []],
        tallies=[[0] * 6, [0] * 6, [0] * 6, [0] * 6],
        turn=event.dealer,
        mover=event.dealer,
    )
    return deal, fault


def _bad_deal(event: WuhanDealt, seen: dict[str, int] | None) -> Fault | None:
    """`seen` counts each tile, unless they are just the whole set."""
    for seat, hand in enumerate(event.hands):
        due = HAND_SIZE + (seat == event.dealer)
        if len(hand) != due:
            return "bad_deal", "W1", "hand_size", {"holder": seat, "size": len(hand), "due": due}
    if event.wall is not None and len(event.wall) != WALL_SIZE:
        return "bad_deal", "W1", "wall_size", {"size": len(event.wall), "due": WALL_SIZE}
    if seen and max(seen.values()) > COPIES:
        tile = max(TILES, key=seen.__getitem__)
        return "bad_deal", "W1", "too_many_copies", {"tile": tile, "count": seen[tile]}
    return None
