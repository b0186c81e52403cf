"""The definition of Wuhan Mahjong's events."""

from functools import partial

from events.games.wuhan import types
from events.games.wuhan.options import Options
from events.games.wuhan.tiles import TILES
from events.languages import Sentence
from events.model.fields import Choice, Inside, Several
from events.model.schemas import DealtSchema, EventSchema, Seat, StartedSchema, for_each_seat, options_schema

TILE_FORM = Sentence(
    "a number and a suit (1m-9m, 1p-9p, 1s-9s), or one of E S W N C F P",
    "数字加花色（1m-9m、1p-9p、1s-9s），或 E S W N C F P 之一",
)
Tile = partial(Choice, TILES, "tile", TILE_FORM)
OptionsSchema = options_schema(Options, types.WuhanOptions)


class WuhanStartedSchema(StartedSchema):
    """A Wuhan Mahjong match begins. It is seq 1."""

    makes = types.WuhanStarted
    game = Choice(["wuhan"], "game", required=True)
    options = Inside(OptionsSchema)


class WuhanDealtSchema(DealtSchema):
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
