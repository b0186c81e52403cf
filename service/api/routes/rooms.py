"""Rooms and their time zones."""

from operator import itemgetter
from typing import Any

from marshmallow import Schema, fields

from events.model.fields import Text
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import about
from service.api.routing import Routes
from service.usecases import rooms

routes = Routes("rooms", "Rooms and their time zones.")


class RoomSettings(Schema):
    time_zone = Text(64, required=True, metadata=about("A name such as Asia/Shanghai."))


class Room(Answer):
    room = fields.String()
    time_zone = fields.String()


class OneRoom(Room):
    known = fields.Boolean(metadata=about("Whether it has a match, a grant or a time zone of its own."))


@routes.get("/rooms")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(Room))
def get_rooms(query: dict[str, Any]) -> dict[str, Any]:
    """The rooms, in order of id."""
    found = rooms.list_rooms(caller(), position_in(query, str), query["limit"] + 1)
    return paged(found, query, itemgetter("room"))


@routes.get("/rooms/<room>")
@allow(READERS)
@routes.response(200, OneRoom)
def get_room(room: str) -> dict[str, Any]:
    """A room's settings."""
    return rooms.read_room(caller(), room)


@routes.put("/rooms/<room>")
@allow(OPERATORS)
@routes.body(RoomSettings)
@routes.response(200, Room)
def put_room(body: dict[str, str], room: str) -> dict[str, Any]:
    """Set the time zone in which a room's days are counted."""
    return rooms.set_time_zone(caller(), room, body["time_zone"])
