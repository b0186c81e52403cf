"""The bots' own record of a deal: what each seat holds and shows, and what happened last."""

from dataclasses import dataclass, field
from typing import Literal

from events.games.wuhan.options import Options
from projections.games.wuhan.bots.hands import Way, ways
from projections.games.wuhan.bots.tiles import special_tiles

# What `mover` has just done. After `took`, for the dealer or a chow or pung, it moves without a draw.
Step = Literal["took", "drew", "replaced", "drew_last", "discarded", "konged", "added"]
PATTERN_OF_STEP = {"replaced": "after_kong", "drew_last": "last_round", "added": "robbed_kong"}


@dataclass(slots=True)
class Place:
    """One seat's tiles."""

    hand: list[str]
    melded: list[tuple[str, ...]] = field(default_factory=list)
    # Whose discard made each opening.
    fed_by: list[int] = field(default_factory=list)
    # How often it has doubled, other than by opening.
    doublings: int = 0

    def pungs(self) -> list[str]:
        return [meld[0] for meld in self.melded if len(meld) == 3 == meld.count(meld[0])]


class Board:
    def __init__(
        self, options: Options, dealer: int, hands: list[list[str]], indicator: str, wall: list[str]
    ) -> None:
        self.options, self.dealer, self.wall = options, dealer, wall
        self.places = [Place(list(hand)) for hand in hands]
        self.wild, self.reds = special_tiles(indicator, options.kong_tiles)
        self.step: Step = "took"
        self.mover, self.tile = dealer, ""
        self.last_draws = 0
        self.thrown: set[str] = set()

    @property
    def may_kong(self) -> bool:
        return len(self.wall) > 4

    @property
    def last_round_due(self) -> bool:
        return len(self.wall) <= self.options.dead_tiles + 4

    def is_special(self, tile: str) -> bool:
        return tile == self.wild or tile in self.reds

    def draw(self, seat: int, tile: str, *, replacement: bool) -> None:
        """Call while `tile` is still in the wall."""
        self.step = "replaced" if replacement else "drew_last" if self.last_round_due else "drew"
        self.last_draws += self.step == "drew_last"
        self.mover, self.tile = seat, tile
        self.places[seat].hand.append(tile)

    def discard(self, seat: int, tile: str) -> None:
        place = self.places[seat]
        place.hand.remove(tile)
        self.thrown.add(tile)
        if self.is_special(tile):
            place.doublings += self._single(tile)
        self.step = "konged" if tile in self.reds and self.may_kong else "discarded"
        self.mover, self.tile = seat, tile

    def claim(self, seat: int, own: list[str]) -> None:
        place, is_kong = self.places[seat], len(own) == 3
        for tile in own:
            place.hand.remove(tile)
        place.melded.append((self.tile, *own))
        place.fed_by.append(self.mover)
        place.doublings += is_kong
        self.step, self.mover = "konged" if is_kong else "took", seat

    def kong(self, seat: int, kind: str, tile: str) -> None:
        place = self.places[seat]
        for _ in range(4 if kind == "concealed" else 1):
            place.hand.remove(tile)
        self.step, self.mover, self.tile = "added" if kind == "added" else "konged", seat, tile
        if kind == "concealed":
            place.melded.append((tile,) * 4)
            place.doublings += 2
        elif kind != "added":
            place.doublings += 1 if kind == "red" else self._single(self.wild)

    def let_kong_stand(self) -> None:
        """Nobody robbed the tile that was added."""
        place = self.places[self.mover]
        place.melded[place.melded.index((self.tile,) * 3)] += (self.tile,)
        place.doublings += 1
        self.step = "konged"

    def winning_ways(self, seat: int) -> list[Way]:
        """How `seat` could win on the tile in play, `min_win` aside."""
        place = self.places[seat]
        occasion = PATTERN_OF_STEP.get(self.step)
        if self.step == "discarded" and len(place.fed_by) == 4:
            occasion = "all_claimed"
        return self._allowed(place, [] if seat == self.mover else [self.tile], occasion)

    def wins_on(self, seat: int, tile: str) -> bool:
        """Whether `tile`, as an ordinary draw, would complete the seat's hand."""
        return bool(self._allowed(self.places[seat], [tile], None))

    def _allowed(self, place: Place, more: list[str], occasion: str | None) -> list[Way]:
        hand, options = place.hand + more, self.options
        if not place.fed_by or any(red in hand for red in self.reds):
            return []
        found = ways(hand, place.melded, self.wild)
        if occasion:
            found = {Way(patterns | {occasion}, hard) for patterns, hard in found}
        wilds = hand.count(self.wild)
        return [
            w for w in found if wilds <= (options.big_win_wilds if w.patterns else options.small_win_wilds)
        ]

    def _single(self, tile: str) -> int:
        """The doublings of one red or wild."""
        return 2 if tile == self.wild and self.options.wild_kong == 4 else 1
