"""The definition of the events that every game has. A schema's docstring is its text in the JSON Schema."""

from functools import partial
from typing import Any

from marshmallow import post_load

from events.model import types
from events.model.fields import AnyObject, Id, Several, Shape, Text, Time, Whole
from events.model.limits import MAX_OPTION, MAX_POINTS, MAX_SEQ

__all__ = [
    "EVENT_SCHEMAS",
    "Count",
    "EventSchema",
    "Id",
    "Positive",
    "Seat",
    "SettledSchema",
    "StartedSchema",
    "for_each_seat",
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


class SettledSchema(EventSchema):
    """The server's own result for the deal or quit just before it."""

    makes = types.Settled
    points = for_each_seat(Whole(-MAX_POINTS, MAX_POINTS), "integers")


class QuitSchema(EventSchema):
    """A player fled a deal, or left between deals. It ends the match."""

    makes = types.PlayerQuit
    seat = Seat(required=True)


class EndedSchema(EventSchema):
    """The match is over. A deal in progress is void."""

    makes = types.MatchEnded


class NotedSchema(EventSchema):
    """Something that the rules don't judge, such as a timeout or a reconnect."""

    makes = types.Noted
    what = Text(required=True)
    seat = Seat()


EVENT_SCHEMAS = (SettledSchema, QuitSchema, EndedSchema, NotedSchema)
