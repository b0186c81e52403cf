"""What the caller may see: the matches and rooms of its key, and an open deal's cards only by its role."""

from flask import request

from events.refusals import Forbidden, NotFound
from events.store.database import Connection
from events.store.matches import StoredMatch, find_match
from service.access import open_deals
from service.api.gate import request_key


def visible_match(connection: Connection, match: str) -> StoredMatch:
    """A match outside the key's rooms is answered exactly as one that doesn't exist."""
    found = find_match(connection, match)
    if not request_key().covers(found.room):
        raise NotFound(f"there is no match {match!r}", match=match)
    return found


def check_room(room: str) -> None:
    """For a room that a path or a body names."""
    if not request_key().covers(room):
        raise Forbidden(f"room {room!r} is not among this key's rooms", room=room)


def guard_open_deal(connection: Connection, match: StoredMatch, seq: int | None = None) -> None:
    """Call once the answer is read and before it is sent, if it shows hidden cards as of `seq` (or the end).

    In an open deal it refuses a viewer, and records anyone else's look: so `connection` must not be a
    snapshot, nor in a transaction that may be rolled back. The look is named after the route's last word.
    """
    assert request.url_rule
    what = [word for word in request.url_rule.rule.split("/") if not word.startswith("<")][-1]
    open_deals.guard(
        connection, request_key(), match, open_deals.last_seq(connection, match) if seq is None else seq, what
    )
