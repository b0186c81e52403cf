"""The definition of Wuhan Mahjong's events."""

from functools import partial
from typing import Any

from marshmallow import ValidationError, validates_schema

from events.games.wuhan import types
from events.games.wuhan.tiles import TILES
from events.model.fields import Choice, Inside, Several, Shape, Whole
from events.model.schemas import EventSchema, Positive, Seat, StartedSchema, for_each_seat

Tile = partial(Choice, TILES, "tile", "a number and a suit (1m-9m, 1p-9p, 1s-9s), or one of E S W N C F P")


class OptionsSchema(Shape):
    makes = types.WuhanOptions
    noun = "option"

    scoring = Choice(["kaikou", "koukou"])
    stake = Positive()
    cap = Positive()
    golden = Whole(1, types.MAX_GOLDEN)
    quit_penalty = Positive()
    kong_tiles = Choice(["red", "red_green", "skins"])
    wild_kong = Choice([2, 4])
    small_win_wilds = Whole(0, 4)
    big_win_wilds = Whole(0, 4)
    next_dealer = Choice(["rotate", "winner"])
    dead_tiles = Whole(0, 20)

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def hold_golden_to_cap(self, loaded: dict[str, Any], original: dict[str, Any], **kwargs: Any) -> None:
        cap = types.DEFAULT_CAP if original.get("cap") is None else loaded.get("cap")
        golden = loaded.get("golden")
        if cap and golden and golden < cap:
            raise ValidationError(f"expected at least the cap, {cap:,}, got {golden}", "golden")


class WuhanStartedSchema(StartedSchema):
    """A Wuhan Mahjong match begins. It is seq 1."""

    makes = types.WuhanStarted
    game = Choice(["wuhan"], "game", required=True)
    options = Inside(OptionsSchema)


class WuhanDealtSchema(EventSchema):
    """The hands by seat, the tile turned up to name the wild, and the wall from its front."""

    makes = types.WuhanDealt
    dealer = Seat(required=True)
    hands = for_each_seat(Several(Tile(), "tiles"), "hands", required=True)
    indicator = Tile(required=True)
    wall = Several(Tile(), "tiles")


class DrewSchema(EventSchema):
    """A seat draws, in its turn or after a kong."""

    makes = types.Drew
    seat = Seat(required=True)
    tile = Tile(required=True)


class DiscardedSchema(EventSchema):
    """A seat discards."""

    makes = types.Discarded
    seat = Seat(required=True)
    tile = Tile(required=True)


class ClaimedSchema(EventSchema):
    """A seat takes the last discard; `tiles` are those from its own hand."""

    makes = types.Claimed
    seat = Seat(required=True)
    meld = Choice(["chow", "pung", "kong"], "meld", required=True)
    tiles = Several(Tile(), "tiles", required=True)


class KongDeclaredSchema(EventSchema):
    """A seat declares a kong from its own hand."""

    makes = types.KongDeclared
    seat = Seat(required=True)
    kind = Choice(["concealed", "added", "red", "wild"], "kind", required=True)
    tile = Tile(required=True)


class WonSchema(EventSchema):
    """A seat wins. The event before it tells how."""

    makes = types.Won
    seat = Seat(required=True)


class ExhaustedSchema(EventSchema):
    """The wall ran out and the deal is drawn."""

    makes = types.Exhausted


EVENT_SCHEMAS = (
    WuhanStartedSchema,
    WuhanDealtSchema,
    DrewSchema,
    DiscardedSchema,
    ClaimedSchema,
    KongDeclaredSchema,
    WonSchema,
    ExhaustedSchema,
)
