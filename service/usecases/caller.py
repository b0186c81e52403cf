"""Who asks: the first argument of every use case."""

from collections.abc import Callable
from dataclasses import dataclass

from events.languages import Sentence
from events.refusals import Forbidden
from events.store.database import Connection, Database
from events.store.expired import refuse_expired
from events.store.matches import StoredMatch, find_match, no_such_match
from projections.matches.replay_codes import match_meant
from service.access.keys import Key


@dataclass(frozen=True, slots=True)
class Caller:
    """A request's key, or a command run on the store, with the store that it reaches."""

    key: Key
    database: Database
    # Tells the workers, after a commit, that the job of this name has work.
    wake: Callable[[str], None]

    def match(self, connection: Connection, match: str, *, or_code: bool = False) -> StoredMatch:
        """A match outside the key's rooms is answered exactly as one that doesn't exist."""
        found = (match_meant if or_code else find_match)(connection, match)
        if not self.key.covers(found.room):
            raise no_such_match(match)
        return found

    def match_with_play(self, connection: Connection, match: str, *, or_code: bool = True) -> StoredMatch:
        """The same, for an answer that might come without reading any event: an expired match has none."""
        found = self.match(connection, match, or_code=or_code)
        refuse_expired(connection, found.no)
        return found

    def check_room(self, room: str) -> None:
        """For a room that a request names. A filter goes through `key.narrowed(room)` instead."""
        if not self.key.covers(room):
            raise Forbidden(
                Sentence(f"room {room!r} is not among this key's rooms", f"此密钥无权访问房间 {room!r}"),
                room=room,
            )
