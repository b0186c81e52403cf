"""Open deals: who may see their cards, and the record of everyone who did."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

import msgspec
import psycopg

from events.languages import Language
from events.refusals import Forbidden, Unavailable
from events.store.database import Connection, Database
from events.store.decisions import Decision, record
from events.store.exporting import Cursor, export_lines
from events.store.matches import StoredMatch, read_lines
from events.store.selection import Selection
from projections.replay.stored import closed_through
from service.access.keys import Key

STREAM = "looks"
WITHHELD: dict[Language, str] = {
    "en": "The details are hidden until this deal is over.",
    "zh": "本局结束后才能查看详情。",
}

_read_fields = msgspec.json.Decoder(dict[str, msgspec.Raw]).decode


class Look(Decision, frozen=True, kw_only=True, tag="look"):
    match: str
    room: str
    # The latest event that was shown, and in what: "state", "events" and so on.
    seq: int
    what: str


def last_seq(connection: Connection, match: StoredMatch) -> int:
    [(seq,)] = connection.execute("SELECT max(seq) FROM events WHERE match_no = %s", [match.no])
    return int(seq)


def guard(connection: Connection, key: Key, match: StoredMatch, seq: int, what: str) -> None:
    """Call before showing hidden cards as of `seq`. In an open deal it refuses, or records the look."""
    if seq > (closed := _known_closed(connection, match)):
        _look(connection, key, match, seq, what, closed)


def events_for(
    connection: Connection, key: Key, match: StoredMatch, after_seq: int, limit: int
) -> tuple[list[tuple[int, bytes]], int | None]:
    """A page of stored lines as far as `key` may see them, and the `seq` from which they are withheld.

    If more follow, there is one row past `limit`, which is not to be shown.
    """
    rows = read_lines(connection, match.no, after_seq + 1, limit=limit + 1)
    closed = _known_closed(connection, match)
    if key.sees_open_deals or last_seq(connection, match) <= closed:
        if rows and (shown := rows[:limit][-1][0]) > closed:
            _look(connection, key, match, shown, "events", closed)
        return rows, None
    if closed <= max(after_seq, 1):
        raise _refusal(match, closed)
    # An earlier event's `meta` may hold the seed of the shuffle.
    return [(seq, _less_meta(line)) for seq, line in rows if seq <= closed], closed + 1


def screen_findings(
    connection: Connection,
    key: Key,
    match: StoredMatch,
    findings: Collection[dict[str, Any]],
    language: Language,
    what: str,
) -> None:
    """A finding's message may name a card in a hand: in an open deal, withhold it or record the look."""
    if not findings:
        return
    closed = _known_closed(connection, match)
    hidden = [finding for finding in findings if finding["seq"] > closed]
    if not key.sees_open_deals:
        for finding in hidden:
            finding["message"] = WITHHELD[language]
    elif hidden:
        _look(connection, key, match, max(finding["seq"] for finding in hidden), what, closed)


def export_for(
    database: Database,
    key: Key,
    selection: Selection,
    after: Cursor | None,
    on_match: Callable[[StoredMatch], None] | None = None,
) -> Iterator[bytes]:
    """`export_lines`, with the look at each open deal recorded before its first line is given."""
    watched: StoredMatch | None = None
    seq = closed = 0

    def watch(match: StoredMatch) -> None:
        nonlocal watched, seq, closed
        watched, seq = match, after.seq if after and after.match == match.match else 0
        # A clean match was between deals when it was last replayed, which spares nearly all a replay here.
        query = "SELECT verified_through FROM summaries WHERE match_no = %s AND verdict = 'clean'"
        with database.connection() as connection:
            (closed,) = connection.execute(query, [match.no]).fetchone() or (0,)
        if on_match:
            on_match(match)

    for line in export_lines(database, selection, after, watch):
        # There is no gap up to `closed`, so counting lines is enough.
        seq += 1
        if watched and seq > closed:
            with database.connection() as connection:
                closed = _known_closed(connection, watched)
                if seq > closed:
                    _look(connection, key, watched, last_seq(connection, watched), "export", closed)
                    watched = None
        yield line


def list_looks(
    connection: Connection,
    before: int | None,
    limit: int,
    *,
    rooms: Collection[str] | None = None,
    match: str | None = None,
    key: str | None = None,
) -> list[tuple[int, Look]]:
    """Recorded looks, newest first, each with its number."""
    conditions = {
        "before": "number < %(before)s",
        "rooms": "look_field(line, 'room') = ANY(%(rooms)s)",
        "match": "look_field(line, 'match') = %(match)s",
        "key": "look_field(line, 'key') = %(key)s",
    }
    values = {"before": before, "rooms": None if rooms is None else list(rooms), "match": match, "key": key}
    where = [f"stream = '{STREAM}'", *(conditions[name] for name in values if values[name] is not None)]
    query = f"SELECT number, line FROM decisions WHERE {' AND '.join(where)} ORDER BY 1 DESC LIMIT %(limit)s"
    rows = connection.execute(query, values | {"limit": limit}, binary=True)
    return [(number, msgspec.json.decode(line, type=Look)) for number, line in rows]


def _known_closed(connection: Connection, match: StoredMatch) -> int:
    """A match that makes replay fail counts as open, so that an auditor can still take its record out."""
    try:
        return closed_through(connection, match)
    except (psycopg.Error, Unavailable):
        raise
    except Exception:
        return 1


def _look(connection: Connection, key: Key, match: StoredMatch, seq: int, what: str, closed: int) -> None:
    if not key.sees_open_deals:
        raise _refusal(match, closed)
    record(connection, STREAM, Look(key=key.id, match=match.match, room=match.room, seq=seq, what=what))


def _refusal(match: StoredMatch, closed: int) -> Forbidden:
    return Forbidden(
        f"after seq {closed}, match {match.match!r} is in a deal that is not over: "
        "only an auditor or an operator may see its cards",
        match=match.match,
        closed_through=closed,
    )


def _less_meta(line: bytes) -> bytes:
    fields = _read_fields(line)
    return line if fields.pop("meta", None) is None else msgspec.json.encode(fields)
