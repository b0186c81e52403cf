"""The definition of the events that every game has. A schema's docstring is its text in the JSON Schema."""

from functools import partial
from typing import Any, ClassVar

from marshmallow import ValidationError, post_load, validates_schema

from events.model import types
from events.model.fields import AnyObject, Choice, Flag, Id, Several, Shape, Strict, Text, Time, Whole
from events.model.limits import MAX_OPTION, MAX_POINTS, MAX_SEQ
from events.model.options import HallOptions, Option, declared

__all__ = [
    "EVENT_SCHEMAS",
    "Count",
    "DealtSchema",
    "EventSchema",
    "Id",
    "Positive",
    "Seat",
    "SettledSchema",
    "StartedSchema",
    "for_each_seat",
    "options_schema",
]

Seat = partial(Whole, 0, 3)
Positive = partial(Whole, 1, MAX_OPTION)
Count = partial(Whole, 0, MAX_OPTION)
for_each_seat = partial(Several, fewest=4, most=4)


class EventSchema(Shape):
    match = Id(required=True)
    seq = Whole(1, MAX_SEQ, required=True)
    type = Text(required=True)
    at = Time()
    meta = AnyObject()

    @property
    def tag(self) -> str:
        """The `type` of this schema's events."""
        return str(self.makes.__struct_config__.tag)

    @post_load
    def make(self, loaded: dict[str, Any], **kwargs: Any) -> types.Event:
        del loaded["type"]
        event = self.makes(**loaded)
        assert isinstance(event, types.Event)
        return event.plainest()


class StartedSchema(EventSchema):
    """Each game has a subclass, with its `game` and its options."""

    room = Id(required=True)
    players = for_each_seat(Id(), "players", different=True, required=True)
    sitting = Id()
    server = Id()


class DealtSchema(EventSchema):
    """Each game has a subclass, with its hands."""

    funds = for_each_seat(Whole(0, MAX_POINTS), "integers")


class SettledSchema(EventSchema):
    """The server's own result for the latest deal, quit or expiry."""

    makes = types.Settled
    points = for_each_seat(Whole(-MAX_POINTS, MAX_POINTS), "integers")


class QuitSchema(EventSchema):
    """A player fled a deal, or left between deals. It ends the match."""

    makes = types.PlayerQuit
    seat = Seat(required=True)


class EndedSchema(EventSchema):
    """The match is over. A deal in progress is void. `expired` says that time ran out."""

    makes = types.MatchEnded
    expired = Flag()


class NotedSchema(EventSchema):
    """Something that the rules don't judge, such as a timeout or a reconnect."""

    makes = types.Noted
    what = Text(required=True)
    seat = Seat()


EVENT_SCHEMAS = (SettledSchema, QuitSchema, EndedSchema, NotedSchema)


class OptionsSchema(Shape):
    """`options_schema` makes each game's subclass."""

    noun = "option"
    declaration: ClassVar[type[HallOptions]]

    @validates_schema
    def refuse_conflicts(self, loaded: dict[str, Any], **kwargs: Any) -> None:
        given = {name: value for name, value in loaded.items() if value is not None}
        if conflicts := {name: [why] for name, why in self.declaration.conflicts(given)}:
            raise ValidationError(conflicts)


def options_schema(
    options: type[HallOptions], recorded: type[types.Part], conditions: dict[str, Any] | None = None
) -> type[Shape]:
    """The schema of a game's options. `conditions` are its `conflicts` as JSON Schema."""
    fields = {name: _option_field(option) for name, option in declared(options).items()}
    members = {"makes": recorded, "declaration": options, "conditions": conditions or {}}
    return type(f"{recorded.__name__}Schema", (OptionsSchema,), {**fields, **members})


def _option_field(option: Option) -> Strict:
    if option.kind == "choice":
        return Choice(option.values)
    if option.kind == "flag":
        return Flag()
    number = Whole(option.least, option.most)
    return number if option.kind == "number" else Several(number, "integers", option.count, option.count)
