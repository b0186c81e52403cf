"""A match as the viewer shows it to a key: its outline, and each deal's frames."""

from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from events.languages import Language
from events.store.database import Connection
from events.store.lines import read_lines
from events.store.matches import StoredMatch
from projections.matches.replay_codes import code_of
from projections.matches.search import sitting_of
from projections.replay.closed_deals import closed_through
from projections.replay.frames import Viewpoint, deal_frames, events_of
from projections.replay.outline import deals_after, heading
from projections.replay.stored import stretch_at
from service.access import open_deals
from service.access.access_log import list_looks
from service.usecases.caller import Caller

# A follower asks every second or so. Within this time, the record of one look at a deal covers the next.
LOOK_LASTS = timedelta(minutes=10)
LOOK = "frames"


class Outline(NamedTuple):
    heading: dict[str, Any]
    deals: list[dict[str, Any]]


class NothingYet(NamedTuple):
    """No event follows a cursor. If later ones are stored, this is the one that is missing."""

    missing_seq: int | None


def read_outline(
    caller: Caller, match: str, language: Language, after: int, limit: int, *, after_end: bool
) -> Outline:
    """The match's heading, and its deals that begin later than `after`."""
    with caller.database.connection() as connection:
        found = caller.match_with_play(connection, match)
        shown = heading(connection, found, language)
        shown |= {"match": found.match, "code": code_of(found.no), "room": found.room, "server": found.server}
        shown |= {"sitting": sitting_of(connection, found), "sees_open_deals": caller.key.sees_open_deals}
        return Outline(shown, deals_after(connection, found, after, limit, after_end=after_end))


def read_frames(
    caller: Caller,
    match: str,
    language: Language,
    *,
    seq: int | None = None,
    after: int | None = None,
    seat: int | None = None,
) -> dict[str, Any] | NothingYet:
    """The deal that holds `seq`; or what follows the event `after`.

    Of an open deal, a key that may not see its cards gets what a spectator sees.
    """
    with caller.database.connection() as connection:
        found = caller.match_with_play(connection, match)
        if after is not None:
            seq = after + 1
            # An idle follower costs no replay.
            following = read_lines(connection, found.no, seq, limit=1)
            if not following or following[0][0] > seq:
                return NothingYet(seq if following else None)
        stretch = stretch_at(connection, found, seq)
        through, closed = events_of(stretch)[-1].seq, closed_through(connection, found)
        is_open = through > closed
        viewpoint = Viewpoint(None if seat is None else (seat,))
        if is_open and seat is None and not caller.key.sees_open_deals:
            viewpoint = Viewpoint(())
        elif is_open and not _has_looked(caller, connection, found, closed):
            open_deals.admit(connection, caller.key, found, through, LOOK, closed)
        return deal_frames(connection, found, stretch, viewpoint, language, after or 0) | {"open": is_open}


def _has_looked(caller: Caller, connection: Connection, match: StoredMatch, closed: int) -> bool:
    latest = list_looks(connection, None, 1, match=match.match, key=caller.key.id)
    since = datetime.now(UTC) - LOOK_LASTS
    return any(look.what == LOOK and look.seq > closed and look.at > since for _, look in latest)
