"""Making and withdrawing share links, and what a link shows to whoever holds it."""

from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from events.languages import Language, Sentence
from events.refusals import Forbidden
from events.store.database import Connection, Database
from events.store.expired import refuse_expired
from events.store.matches import StoredMatch
from projections.replay.frames import Viewpoint, deal_frames, events_of
from projections.replay.outline import deals_after, heading
from projections.replay.stored import stretch_at
from service.access import shares
from service.access.keys import Role
from service.access.open_deals import closed_through
from service.access.shares import Link
from service.usecases.caller import Caller
from service.usecases.replays import Outline

SHARERS: tuple[Role, ...] = ("server", "auditor", "operator")
NOT_YET = Sentence(
    "this link opens only finished deals, which now end at seq {}",
    "此链接只能查看已结束的局，目前到 seq {} 为止",
)


def make_link(caller: Caller, match: str, lifetime: timedelta, *, hide_names: bool) -> tuple[str, Link, int]:
    """The link's token, what is kept of it, and the last `seq` that it opens as yet."""
    with caller.database.connection() as connection:
        found = _match(caller, connection, match)
        refuse_expired(connection, found.no)
        token, link = shares.make_share(connection, caller.key, found, lifetime, hide_names=hide_names)
        return token, link, closed_through(connection, found)


def list_links(caller: Caller, match: str, after: tuple[datetime, str] | None, limit: int) -> list[Link]:
    with caller.database.connection() as connection:
        return shares.list_links(connection, _match(caller, connection, match), after, limit)


def withdraw_link(caller: Caller, match: str, link: str) -> None:
    with caller.database.connection() as connection:
        shares.withdraw(connection, caller.key, _match(caller, connection, match), link)


def read_outline(
    database: Database, token: str, language: Language, after: int, limit: int, *, after_end: bool
) -> Outline:
    """The linked match's closed deals. A link never says which match or room it is."""
    with database.connection() as connection:
        share, match = shares.open_share(connection, token)
        shown = heading(connection, match, language) | {"expires_at": share.expires_at}
        if share.hide_names:
            shown |= {"players": None, "names": [None] * len(match.players)}
        deals = deals_after(connection, match, after, limit, after_end=after_end, closed_only=True)
    return Outline(shown, deals)


def read_frames(
    database: Database, token: str, language: Language, *, seq: int | None = None, seat: int | None = None
) -> dict[str, Any]:
    """The closed deal that holds `seq`; without one, the latest."""
    with database.connection() as connection:
        share, match = shares.open_share(connection, token)
        closed = closed_through(connection, match)
        if seq is not None and seq > closed:
            raise Forbidden(NOT_YET.fill(closed), closed_through=closed)
        stretch = stretch_at(connection, match, seq or closed)
        events = [event for event in stretch.events if event.seq <= closed]
        stretch = replace(stretch, events=events, last=events_of(stretch)[-1].seq >= closed)
        viewpoint = Viewpoint(None if seat is None else (seat,), anonymous=share.hide_names)
        frames = deal_frames(connection, match, stretch, viewpoint, language)
    return frames | {"open": False}


def _match(caller: Caller, connection: Connection, match: str) -> StoredMatch:
    # A game server's own numeric id, not stored yet, must never be taken for another match's replay code.
    return caller.match(connection, match, or_code=caller.key.role != "server")
