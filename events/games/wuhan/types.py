"""Wuhan Mahjong's events, as frozen values."""

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import Tile
from events.model.limits import MAX_LIST_LENGTH
from events.model.options import recorded_type
from events.model.types import Dealt, Event, MatchStarted, Part, Seat

Tiles = Annotated[tuple[Tile, ...], Meta(max_length=MAX_LIST_LENGTH)]

if TYPE_CHECKING:
    WuhanOptions = Part
else:
    WuhanOptions = recorded_type(Options, "WuhanOptions", __name__)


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
