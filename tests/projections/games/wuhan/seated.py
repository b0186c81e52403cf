"""A Wuhan table to play at in a test. Unless a test says otherwise, seat 0 deals and South is wild."""

import re
from collections import Counter

from events.games.wuhan.tiles import TILES
from events.model.decode import load
from projections.games.wuhan import GAME
from projections.games.wuhan.tiles import special_tiles


def tiles(text):
    """`123m EE` is 1m 2m 3m E E."""
    parts = re.findall(r"(\d+)([mps])|([A-Z])", text)
    return [tile for numbers, suit, honour in parts for tile in [n + suit for n in numbers] or [honour]]


class Seated:
    def __init__(self, **options):
        players = ["a", "b", "c", "d"]
        fields = {"game": "wuhan", "room": "r", "players": players, "options": options}
        self.events = [load({"match": "m", "seq": 1, "type": "match_started", **fields})]
        self.table = GAME.table(self.events[0])

    def send(self, type, **fields):
        """Give the code of the event's finding, which must have its sentences, or None."""
        event = load({"match": "m", "seq": len(self.events) + 1, "type": type, **fields})
        self.events.append(event)
        self.table.replay([event])
        found = next((found for found in self.table.findings[-1:] if found.seq == event.seq), None)
        assert not found or GAME.word(found, "en") != GAME.word(found, "zh")
        return found and found.code

    def deal(self, *hands, indicator="E", dealer=0, front=None, back=""):
        """Hands are filled up with honours and bamboo. With `front`, the wall is logged."""
        wild, reds = special_tiles(indicator, self.table.options.kong_tiles)
        self.special = {wild, *reds}
        dealt = [tiles(hand) for hand in (*hands, "", "", "", "")[:4]]
        ends = tiles(front or ""), tiles(back)[::-1]
        self.pool = Counter(TILES * 4) - Counter([indicator, *(t for part in (*dealt, *ends) for t in part)])
        for seat, hand in enumerate(dealt):
            hand += [self._spare() for _ in range(13 + (seat == dealer) - len(hand))]
        wall = {} if front is None else {"wall": [*ends[0], *self.pool.elements(), *ends[1]]}
        return self.send("dealt", dealer=dealer, hands=dealt, indicator=indicator, **wall)

    def draw(self, seat, tile):
        self.pool[tile] -= 1
        return self.send("drew", seat=seat, tile=tile)

    def discard(self, seat, tile):
        return self.send("discarded", seat=seat, tile=tile)

    def claim(self, seat, meld, own):
        return self.send("claimed", seat=seat, meld=meld, tiles=tiles(own))

    def kong(self, seat, kind, tile):
        return self.send("kong_declared", seat=seat, kind=kind, tile=tile)

    def win(self, seat):
        return self.send("won", seat=seat)

    def throw(self, seat, tile):
        """Draw a tile and discard it."""
        return self.draw(seat, tile) or self.discard(seat, tile)

    def idle(self, *, until_left=None, until_turn=None, keep=""):
        """Draw and discard, sparing tiles to `keep`, down to a size of the wall or up to a seat's draw."""
        deal = self.table.current
        while deal.left != until_left and deal.turn != until_turn:
            tile = next(
                t for t in TILES[::-1] if self.pool[t] > tiles(keep).count(t) and t not in self.special
            )
            assert self.throw(deal.turn, tile) is None

    def said(self, language="en"):
        """The explanation of the last event, and of its settlement if it made one."""
        table = GAME.table(self.events[0])
        table.replay(self.events[1:-1])
        before = len(table.settlements)
        lines = GAME.explain(table, self.events[-1], language)
        for settlement in table.settlements[before:]:
            lines += GAME.explain_settlement(settlement, language)
        return [line.text for line in lines]

    @property
    def codes(self):
        return [found.code for found in self.table.findings]

    @property
    def result(self):
        return self.table.settlements[-1].report()

    @property
    def view(self):
        return self.table.view()

    def _spare(self):
        tile = next(tile for tile in TILES[::-1] if self.pool[tile] > 0 and tile not in self.special)
        self.pool[tile] -= 1
        return tile


def ready(hand="123m 456p 78p 55m", others=("", "", ""), **options):
    """Seat 1 has punged the dealer's 9m and holds the ten tiles of `hand`; seat 2 is to draw."""
    at = Seated(**options)
    at.deal(f"9m {others[0]}", f"99m 1p {hand}", *others[1:])
    at.discard(0, "9m")
    at.claim(1, "pung", "99m")
    at.discard(1, "1p")
    assert at.codes == []
    return at
