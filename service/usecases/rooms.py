"""Listing rooms, and setting the time zone in which a room's days are counted."""

from typing import Any

from events.store.database import Connection
from events.store.recording import record
from projections.ledger.rooms import ZoneSet, check_zone, room_exists, room_stream, time_zone
from projections.matches import search
from service.usecases.caller import Caller


def list_rooms(caller: Caller, after: str | None, limit: int) -> list[dict[str, Any]]:
    with caller.database.connection() as connection:
        rooms = search.list_rooms(connection, caller.key.rooms, after or "", limit)
        return [_settings(connection, room) for room in rooms]


def read_room(caller: Caller, room: str) -> dict[str, Any]:
    caller.check_room(room)
    with caller.database.connection() as connection:
        return _settings(connection, room) | {"known": room_exists(connection, room)}


def set_time_zone(caller: Caller, room: str, zone: str) -> dict[str, Any]:
    caller.check_room(room)
    check_zone(zone)
    with caller.database.connection() as connection:
        record(connection, room_stream(room), ZoneSet(time_zone=zone, key=caller.key.id))
    caller.wake("seal")
    return read_room(caller, room)


def _settings(connection: Connection, room: str) -> dict[str, Any]:
    return {"room": room, "time_zone": time_zone(connection, room).key}
