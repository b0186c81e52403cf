"""Wuhan Mahjong's events, as frozen values."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from events.games.wuhan.tiles import Tile
from events.model.limits import MAX_LIST_LENGTH, MAX_OPTION
from events.model.types import Dealt, Event, MatchStarted, Part, Positive, Seat

DEFAULT_CAP = 300
# `golden` lies above the cap, which may itself be the largest number that an option can have.
MAX_GOLDEN = 2 * MAX_OPTION

Tiles = Annotated[tuple[Tile, ...], Meta(max_length=MAX_LIST_LENGTH)]
WildLimit = Annotated[int, Meta(ge=0, le=4)]


class WuhanOptions(Part, frozen=True):
    """The options as recorded: None leaves one at its default."""

    scoring: Literal["kaikou", "koukou"] | None = None
    stake: Positive | None = None
    cap: Positive | None = None
    golden: Annotated[int, Meta(ge=1, le=MAX_GOLDEN)] | None = None
    quit_penalty: Positive | None = None
    kong_tiles: Literal["red", "red_green", "skins"] | None = None
    wild_kong: Literal[2, 4] | None = None
    small_win_wilds: WildLimit | None = None
    big_win_wilds: WildLimit | None = None
    next_dealer: Literal["rotate", "winner"] | None = None
    dead_tiles: Annotated[int, Meta(ge=0, le=20)] | None = None

    def __post_init__(self) -> None:
        if self.golden is not None and self.golden < (self.cap or DEFAULT_CAP):
            raise ValueError("golden is below the cap")


class WuhanStarted(MatchStarted, frozen=True, kw_only=True, tag="match_started"):
    only_in: ClassVar[str | None] = "wuhan"

    game: Literal["wuhan"]
    options: WuhanOptions | None = None


class WuhanDealt(Dealt, frozen=True, kw_only=True, tag="dealt"):
    only_in: ClassVar[str | None] = "wuhan"

    dealer: Seat
    hands: tuple[Tiles, Tiles, Tiles, Tiles]
    indicator: Tile
    wall: Tiles | None = None


class WuhanMove(Event, frozen=True, kw_only=True):
    only_in: ClassVar[str | None] = "wuhan"


class Drew(WuhanMove, frozen=True, kw_only=True, tag="drew"):
    seat: Seat
    tile: Tile


class Discarded(WuhanMove, frozen=True, kw_only=True, tag="discarded"):
    seat: Seat
    tile: Tile


class Claimed(WuhanMove, frozen=True, kw_only=True, tag="claimed"):
    seat: Seat
    meld: Literal["chow", "pung", "kong"]
    tiles: Tiles


class KongDeclared(WuhanMove, frozen=True, kw_only=True, tag="kong_declared"):
    seat: Seat
    kind: Literal["concealed", "added", "red", "wild"]
    tile: Tile


class Won(WuhanMove, frozen=True, kw_only=True, tag="won"):
    seat: Seat


class Exhausted(WuhanMove, frozen=True, kw_only=True, tag="exhausted"):
    pass


EVENT_TYPES = (WuhanStarted, WuhanDealt, Drew, Discarded, Claimed, KongDeclared, Won, Exhausted)
