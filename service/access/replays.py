"""What a key, or a share link, is shown of a match's replay."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

from events.languages import Language
from events.model.decode import decode_stored
from events.model.types import MatchStarted
from events.refusals import Forbidden
from events.store.database import Connection
from events.store.matches import StoredMatch, read_lines
from projections.games import game_named
from projections.ledger.rooms import time_zone
from projections.matches import search
from projections.replay.frames import Sight, deal_frames, events_of
from projections.replay.stored import closed_through, stretch_at
from service.access import open_deals
from service.access.keys import Key
from service.access.shares import Share

# A follower asks every second or so. Within this time, the record of one look at a deal covers the next.
LOOK_LASTS = timedelta(minutes=10)
LOOK = "frames"


def frames_for_key(
    connection: Connection,
    key: Key,
    match: StoredMatch,
    language: Language,
    *,
    seq: int | None = None,
    after: int | None = None,
    seat: int | None = None,
) -> dict[str, Any] | None:
    """The deal that holds `seq`; or what follows the event `after`, which is None while nothing does."""
    if after is not None:
        seq = after + 1
        # An idle follower costs this one probe of the primary key.
        if not read_lines(connection, match.no, seq, seq):
            return None
    stretch = stretch_at(connection, match, seq)
    through = events_of(stretch)[-1].seq
    closed = closed_through(connection, match)
    is_open = through > closed
    sight = Sight(None if seat is None else (seat,))
    if is_open and seat is None and not key.sees_open_deals:
        sight = Sight(())
    elif is_open and not _has_looked(connection, key, match, closed):
        open_deals.guard(connection, key, match, through, LOOK)
    return deal_frames(stretch, sight, language, after or 0) | {"open": is_open}


def frames_for_link(
    connection: Connection,
    share: Share,
    match: StoredMatch,
    language: Language,
    *,
    seq: int | None = None,
    seat: int | None = None,
) -> dict[str, Any]:
    """The closed deal that holds `seq`; without one, the latest."""
    closed = closed_through(connection, match)
    if seq is not None and seq > closed:
        raise Forbidden(f"this link opens only finished deals, which now end at seq {closed}")
    stretch = stretch_at(connection, match, seq or closed)
    events = [event for event in stretch.events if event.seq <= closed]
    stretch = replace(stretch, events=events, last=events_of(stretch)[-1].seq >= closed)
    sight = Sight(None if seat is None else (seat,), anonymous=share.hide_names)
    return deal_frames(stretch, sight, language) | {"open": False}


def heading(connection: Connection, match: StoredMatch, share: Share | None = None) -> dict[str, Any]:
    """Who played, when, and under which options. A link never says which match or room it is."""
    [found] = search.search_matches(connection, search.Search(no=match.no), None, 1)
    [started] = decode_stored(line for _, line in read_lines(connection, match.no, 1, 1))
    assert isinstance(started, MatchStarted)
    hidden = share is not None and share.hide_names
    shown = {
        "game": match.game,
        "players": None if hidden else match.players,
        "names": [None if hidden else name for name in found["names"]],
        "started_at": match.started_at,
        "time_zone": time_zone(connection, match.room).key,
        "options": game_named(match.game).options(started),
        "ended": bool(found["ended"]),
    }
    if share:
        return shown | {"expires_at": share.expires_at}
    return {name: found[name] for name in ("match", "code", "room")} | shown


def _has_looked(connection: Connection, key: Key, match: StoredMatch, closed: int) -> bool:
    latest = open_deals.list_looks(connection, None, 1, match=match.match, key=key.id)
    since = datetime.now(UTC) - LOOK_LASTS
    return any(look.what == LOOK and look.seq > closed and look.at > since for _, look in latest)
