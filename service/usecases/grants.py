"""Giving a player points from the house, listing such grants, and reversing one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from events.languages import Sentence
from events.model.limits import MAX_POINTS, MAX_TEXT_LENGTH
from events.refusals import Conflict, Invalid, NotFound
from events.store.database import Connection
from events.store.decisions import lock_stream
from events.store.recording import record
from projections.ledger import grants
from projections.ledger.grants import (
    GRANTS,
    Grant,
    Granted,
    GrantReversed,
    award_of,
    grant_stream,
    read_grants,
)
from projections.matches.names import with_names
from service.access.keys import labels_of
from service.usecases.caller import Caller
from service.usecases.selection import player_meant
from workers.ledger.accounts import pay

BAD_POINTS = Sentence(f"points: expected 1 to {MAX_POINTS:,}", f"points：须在 1 至 {MAX_POINTS:,} 之间")
BAD_TEXT = Sentence(
    f"text: give the reason, in up to {MAX_TEXT_LENGTH:,} characters",
    f"text：请写明原因，最多 {MAX_TEXT_LENGTH:,} 个字符",
)
ANOTHER = Sentence(
    "room {0!r} already has a grant {1!r}, whose `{2}` differs; nothing was paid: give a new grant a new id",
    "房间 {0!r} 已有编号为 {1!r} 的赠分，其 `{2}` 与本次不同，本次未发放；新的赠分请使用新的编号",
)
NO_GRANT = Sentence("room {!r} has no grant {!r}", "房间 {!r} 没有编号为 {!r} 的赠分")


def grant(
    caller: Caller, room: str, grant_id: str, player: str, points: int, text: str, *, or_name: bool = False
) -> dict[str, Any]:
    """The same again pays nothing, even after a reversal, and says `repeated`."""
    caller.check_room(room)
    if not 1 <= points <= MAX_POINTS:
        raise Invalid(BAD_POINTS, field="points")
    _check_text(text)
    with _held(caller, room, grant_id) as (connection, earlier):
        player = player_meant(caller, connection, player) if or_name else player
        asked = Granted(key=caller.key.id, room=room, id=grant_id, player=player, points=points, text=text)
        if earlier is None:
            _post(connection, asked)
        else:
            for field in "player", "points", "text":
                if getattr(asked, field) != getattr(earlier.granted, field):
                    raise Conflict(ANOTHER.fill(room, grant_id, field), field=field)
        return _shown(connection, [earlier or Grant(asked)])[0] | {"repeated": earlier is not None}


def reverse_grant(caller: Caller, room: str, grant_id: str, text: str | None = None) -> dict[str, Any]:
    """Reversing it again takes nothing more, and says `repeated`."""
    caller.check_room(room)
    if text is not None:
        _check_text(text)
    with _held(caller, room, grant_id) as (connection, found):
        if found is None:
            raise NotFound(NO_GRANT.fill(room, grant_id))
        given = found.granted
        about: dict[str, Any] = {"room": room, "id": grant_id, "player": given.player, "points": given.points}
        reversal = found.reversal or GrantReversed(key=caller.key.id, granted_at=given.at, text=text, **about)
        if found.reversal is None:
            _post(connection, reversal)
        return _shown(connection, [Grant(given, reversal)])[0] | {"repeated": found.reversal is not None}


def list_grants(
    caller: Caller, room: str, player: str | None, before: tuple[datetime, str] | None, limit: int
) -> list[dict[str, Any]]:
    """Newest first. `player` may be a name."""
    caller.check_room(room)
    with caller.database.connection() as connection:
        meant = player and player_meant(caller, connection, player)
        return _shown(connection, grants.list_grants(connection, room, meant, before, limit))


@contextmanager
def _held(caller: Caller, room: str, grant_id: str) -> Iterator[tuple[Connection, Grant | None]]:
    stream = grant_stream(room, grant_id)
    with caller.database.transaction() as connection:
        lock_stream(connection, stream)
        yield connection, next(iter(read_grants(connection, [stream])), None)
    caller.wake("seal")


def _post(connection: Connection, step: Granted | GrantReversed) -> None:
    stream = grant_stream(step.room, step.id)
    record(connection, stream, step)
    GRANTS.refresh(connection, stream)
    pay(connection, [award_of(step)])


def _check_text(text: str) -> None:
    # Bytes that a shell passed on and that are no text come as lone surrogates.
    if (
        not text.strip()
        or len(text) > MAX_TEXT_LENGTH
        or any("\ud800" <= letter <= "\udfff" for letter in text)
    ):
        raise Invalid(BAD_TEXT, field="text")


def _shown(connection: Connection, found: list[Grant]) -> list[dict[str, Any]]:
    rows = with_names(connection, [each.shown() for each in found])
    steps = [step for row in rows for step in (row, row["reversal"]) if step]
    labels = labels_of(connection, [step["key"] for step in steps])
    for step in steps:
        step["key_label"] = labels.get(step["key"])
    return rows
