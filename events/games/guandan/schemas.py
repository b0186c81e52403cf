"""The definition of Guandan's events."""

from functools import partial
from typing import Any, ClassVar

from marshmallow import ValidationError, validates, validates_schema

from events.games.guandan import types
from events.games.guandan.cards import CARDS, KINDS, LEVELS, RANKS
from events.games.guandan.options import Options
from events.languages import Sentence
from events.model.fields import Choice, Inside, Several, Shape
from events.model.schemas import (
    Count,
    DealtSchema,
    EventSchema,
    Seat,
    SettledSchema,
    StartedSchema,
    for_each_seat,
    options_schema,
)

CARD_FORM = Sentence(
    "a suit (S H C D) and a rank (2-9 T J Q K A), or a joker (SB, HR)",
    "花色（S H C D）加点数（2-9 T J Q K A），或大小王（HR、SB）",
)
Card = partial(Choice, CARDS, "card", CARD_FORM)
Level = partial(Choice, LEVELS, "level")
for_each_team = partial(Several, fewest=2, most=2)


OptionsSchema = options_schema(
    Options,
    types.GuandanOptions,
    {
        "if": {"properties": {"room_kind": {"const": "whole_match"}}, "required": ["room_kind"]},
        "then": {
            "properties": {"pack": {"type": "integer"}, "rising": {"enum": [True, None]}},
            "required": ["pack"],
        },
    },
)


class StartSchema(Shape):
    makes = types.Start
    conditions: ClassVar[dict[str, Any]] = {
        "anyOf": [
            {"properties": {"order": {"minItems": 3}}},
            {"properties": {"order": {"enum": [[seat, seat ^ 2] for seat in range(4)]}}},
        ]
    }

    levels = for_each_team(Level(), "levels", required=True)
    order = Several(Seat(), "seats", 2, 4, different=True)
    firsts = for_each_seat(Count(), "integers")
    lasts = for_each_seat(Count(), "integers")
    failures = for_each_team(Count(), "integers")

    @validates("order")
    def demand_a_finished_deal(self, order: tuple[int, ...] | None, **kwargs: Any) -> None:
        if order is not None and len(order) == 2 and sum(order) % 2:
            why = Sentence(
                "seats {} and {} are not partners, so a third went out",
                "{}号位和{}号位不是对家，应还有第三家出完",
            )
            raise ValidationError(why.fill(*order))


class StatedReadingSchema(Shape):
    makes = types.StatedReading
    conditions: ClassVar[dict[str, Any]] = {
        "if": {"properties": {"kind": {"const": "joker_bomb"}}},
        "then": {"properties": {"rank": {"type": "null"}}},
    }

    kind = Choice(KINDS, "kind", required=True)
    rank = Choice(RANKS, "rank")

    @validates_schema(skip_on_field_errors=False)
    def refuse_ranked_jokers(self, loaded: dict[str, Any], **kwargs: Any) -> None:
        if loaded.get("kind") == "joker_bomb" and loaded.get("rank") is not None:
            raise ValidationError(Sentence("a joker_bomb has no rank", "joker_bomb 没有点数"), "rank")


class GuandanStartedSchema(StartedSchema):
    """A Guandan match begins. It is seq 1; `start` takes a match up in the middle."""

    makes = types.GuandanStarted
    game = Choice(["guandan"], "game", required=True)
    options = Inside(OptionsSchema)
    start = Inside(StartSchema)


class GuandanDealtSchema(DealtSchema):
    """The hands by seat, before any tribute; null is a hand that the record doesn't know."""

    makes = types.GuandanDealt
    hands = for_each_seat(Several(Card(), "cards", allow_none=True), "hands", required=True)
    level = Level()
    shown = Card()


class GuandanSettledSchema(SettledSchema):
    """The server's own result, with both teams' levels afterwards and the seats as they went out."""

    makes = types.GuandanSettled
    levels = for_each_team(Level(), "levels")
    order = Several(Seat(), "seats")


class TributeSchema(EventSchema):
    seat = Seat(required=True)
    to = Seat(required=True)
    card = Card(required=True)


class TributePaidSchema(TributeSchema):
    """A loser of the last deal gives a card to a winner."""

    makes = types.TributePaid


class TributeReturnedSchema(TributeSchema):
    """The receiver of a tribute gives a card back."""

    makes = types.TributeReturned


class TributeRefusedSchema(EventSchema):
    """The losers pay no tribute."""

    makes = types.TributeRefused
    seats = Several(Seat(), "seats")


class PlayedSchema(EventSchema):
    """A seat plays cards; `as` is how the server read them."""

    makes = types.Played
    seat = Seat(required=True)
    cards = Several(Card(), "cards", 1, required=True)
    claim = Inside(StatedReadingSchema, data_key="as")


class PassedSchema(EventSchema):
    """A seat passes."""

    makes = types.Passed
    seat = Seat(required=True)


EVENT_SCHEMAS = (
    GuandanStartedSchema,
    GuandanDealtSchema,
    GuandanSettledSchema,
    TributePaidSchema,
    TributeReturnedSchema,
    TributeRefusedSchema,
    PlayedSchema,
    PassedSchema,
)
