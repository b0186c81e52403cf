"""Rooms, their time zones and their rewards."""

from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.files.sheets import SHEET_FORMATS
from events.model.fields import Choice, Text
from events.store.database import Connection
from projections.ledger import rewards
from projections.ledger.rooms import set_time_zone, time_zone
from projections.matches.names import with_names
from projections.matches.search import list_rooms
from service.api.answers import Answer, as_sheet, file_responses
from service.api.backend import database, waker
from service.api.gate import OPERATORS, READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import PeriodQuery, about, period_in
from service.api.routing import Routes
from service.api.sight import check_room

routes = Routes("rooms", "Rooms and their rewards.")

SHEET_COLUMNS = ("account", "player", "name", *rewards.COLUMNS[1:])


class RoomSettings(Schema):
    time_zone = Text(64, required=True, metadata=about("A name such as Asia/Shanghai."))


class RewardsQuery(PageQuery, PeriodQuery):
    format = Choice(
        ("json", *SHEET_FORMATS), "format", load_default="json", metadata=about("A sheet is not paged.")
    )


class Room(Answer):
    room = fields.String()
    time_zone = fields.String()


class Reward(Answer):
    player = fields.String()
    name = fields.String(allow_none=True)
    points = fields.Integer()
    due = fields.Integer()
    matches = fields.Integer()
    deals = fields.Integer()
    wins = fields.Integer()
    quits = fields.Integer()
    top_winner = fields.Integer()


@routes.get("/rooms")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(Room))
def get_rooms(query: dict[str, Any]) -> dict[str, Any]:
    """The rooms, in order of id."""
    with database().connection() as connection:
        rooms = list_rooms(connection, request_key().rooms, position_in(query, str) or "", query["limit"] + 1)
        return paged(rooms, query, str, lambda room: _room(connection, room))


@routes.get("/rooms/<room>")
@allow(READERS)
@routes.response(200, Room)
def get_room(room: str) -> dict[str, str]:
    """A room's settings."""
    check_room(room)
    with database().connection() as connection:
        return _room(connection, room)


@routes.put("/rooms/<room>")
@allow(OPERATORS)
@routes.body(RoomSettings)
@routes.response(200, Room)
def put_room(body: dict[str, str], room: str) -> dict[str, str]:
    """Set the time zone in which a room's days are counted."""
    check_room(room)
    with database().connection() as connection:
        set_time_zone(connection, room, body["time_zone"], request_key().id)
        waker().wake("seal")
        return _room(connection, room)


@routes.get("/rooms/<room>/rewards")
@allow(READERS)
@routes.doc(responses=file_responses(*SHEET_FORMATS))
@routes.query(RewardsQuery)
@routes.response(200, page_of(Reward, "Rewards", room=fields.String(), house=fields.Integer()))
def get_rewards(query: dict[str, Any], room: str) -> dict[str, Any] | Response:
    """What each player won or lost in a period, and the house's share."""
    check_room(room)
    as_page = query["format"] == "json"
    after, limit = (position_in(query, str), query["limit"] + 1) if as_page else (None, None)
    with database().connection() as connection:
        found = rewards.rewards(connection, room, period_in(connection, query, room), after, limit)
        items = with_names(connection, found.items)
    if as_page:
        return {"room": room, "house": found.house, **paged(items, query, itemgetter("player"))}
    accounts: list[dict[str, Any]] = [
        *({"account": "player", **item} for item in items),
        {"account": "house", "points": found.house},
    ]
    rows = ([account.get(column) for column in SHEET_COLUMNS] for account in accounts)
    return as_sheet(f"rewards-{room}", query["format"], SHEET_COLUMNS, rows)


def _room(connection: Connection, room: str) -> dict[str, str]:
    return {"room": room, "time_zone": time_zone(connection, room).key}
