"""Storing events: all or nothing, once each, with the work that they bring."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC
from functools import partial
from itertools import chain
from struct import Struct

import msgspec
from psycopg.errors import UniqueViolation

from events.model.batch import Batch
from events.model.types import MatchStarted
from events.store.arrivals import Arrival, arrivals_in
from events.store.checks import Objections, check_rooms, object_to
from events.store.database import Connection, Database
from events.store.matches import COLUMNS, StoredMatch
from events.store.packed_arrivals import PackedArrival, unpacked
from events.store.packing import write_packs
from events.store.stretches import stretches_of

COPY_HEADER = b"PGCOPY\n\xff\r\n\0" + bytes(8)
COPY_TRAILER = b"\xff\xff"
# Three fields, each behind its length; the line's bytes follow.
COPY_ROW = Struct("!hiqiii")


@dataclass(frozen=True, slots=True)
class Receipt:
    stored: int = 0
    repeated: int = 0
    # Those of `repeated` whose match has expired. Unset, it is left out of the answer.
    expired: int | msgspec.UnsetType = msgspec.UNSET

    @classmethod
    def of(cls, stored: int, repeated: int, expired: int) -> "Receipt":
        return cls(stored, repeated, expired or msgspec.UNSET)

    def __add__(self, other: "Receipt") -> "Receipt":
        expired = sum(count for count in (self.expired, other.expired) if isinstance(count, int))
        return Receipt.of(self.stored + other.stored, self.repeated + other.repeated, expired)


def append(database: Database, batch: Batch, rooms: Collection[str] | None = None) -> Receipt:
    """Store one request's events, and return after a durable commit. `rooms` are those it may write to."""
    return Receipt(stored=1) if append_one(database, batch, rooms) else append_many(database, batch, rooms)


def append_many(database: Database, batch: Batch, rooms: Collection[str] | None = None) -> Receipt:
    """`append` for whatever `append_one` leaves."""
    arrivals = list(arrivals_in(batch).values())
    objections = Objections()
    objections.add(malformed=batch.problems)
    for arrival in arrivals:
        objections.add(malformed=arrival.put_in_order())
    objections.raise_any()
    return append_arrivals(database, arrivals, rooms)


def append_arrivals(
    database: Database,
    arrivals: Sequence[Arrival | PackedArrival],
    rooms: Collection[str] | None = None,
    numbered: Callable[[], None] = lambda: None,
) -> Receipt:
    """Store arrivals that are each in order, in one transaction. A packed one gets no rows if it is new.

    `numbered` is called once the new matches have their numbers.
    """
    with database.transaction() as connection:
        new = _open_matches(connection, arrivals)
        numbered()
        matches = new | _lock_matches(connection, [a.match for a in arrivals if a.match not in new])
        check_rooms(matches.values(), rooms)
        packs = {new[a.match].no: a for a in arrivals if isinstance(a, PackedArrival) and a.match in new}
        loose = [unpacked(a) for a in arrivals if not (isinstance(a, PackedArrival) and a.match in new)]
        objections = Objections()
        object_to(connection, loose, matches, objections, empty=new)
        objections.raise_any()
        rows = {matches[arrival.match].no: arrival for arrival in loose if arrival.seqs}
        write_packs(connection, {no: arrival.pack for no, arrival in packs.items()})
        _write_rows(connection, rows)
        stretches = {no: arrival.pack.stretches for no, arrival in packs.items()}
        stretches |= {no: stretches_of(arrival.seqs) for no, arrival in rows.items()}
        runs = [(no, *run) for no in sorted(stretches) for run in stretches[no]]
        _queue(connection, runs)
    repeated = sum(a.repeated for a in loose) + sum(a.repeated for a in packs.values())
    stored = sum(last - first + 1 for _, first, last in runs)
    return Receipt.of(stored, repeated, sum(a.expired for a in loose))


def append_one(
    database: Database, batch: Batch, rooms: Collection[str] | None, key: str | None = None
) -> bool:
    """A live move in one round trip. False, with nothing stored, if there is anything more to it.

    Given the id of a `key`, the same statement makes sure that it has not been revoked.
    """
    query = """
        WITH stored AS (
            INSERT INTO events (match_no, seq, line)
            SELECT no, %(seq)s, %(line)b FROM matches
            WHERE match = %(match)s AND game = coalesce(%(game)s, game)
              AND (%(rooms)s::text[] IS NULL OR room = ANY(%(rooms)s))
              AND NOT EXISTS (SELECT FROM keys WHERE id = %(key)s AND revoked_at IS NOT NULL)
              AND (SELECT seqs @> %(seq)s::integer FROM packs WHERE match_no = no) IS NOT TRUE
            FOR NO KEY UPDATE
            ON CONFLICT DO NOTHING RETURNING match_no, seq
        ), queued AS (
            INSERT INTO work (match_no) SELECT match_no FROM stored
        )
        INSERT INTO unsealed (match_no, first, last) SELECT match_no, seq, seq FROM stored
    """
    if len(batch.events) != 1 or batch.problems or batch.events[0].seq == 1:
        return False
    [event], [line] = batch.events, batch.lines
    if isinstance(event, MatchStarted):
        return False
    limit = None if rooms is None else list(rooms)
    values = {"match": event.match, "seq": event.seq, "line": line, "game": event.only_in, "rooms": limit}
    with database.connection() as connection:
        try:
            return connection.execute(query, values | {"key": key}).rowcount == 1
        except UniqueViolation:
            # The match was packed while this waited for it, or has expired.
            return False


def _open_matches(
    connection: Connection, arrivals: Sequence[Arrival | PackedArrival]
) -> dict[str, StoredMatch]:
    """Add the matches that begin here. Like the locks, this goes in id order, so writers can't deadlock."""
    query = f"""
        WITH opened AS (
            INSERT INTO matches (match, game, room, players, sitting, server, started_at, received_at)
            SELECT match, game, room, players, sitting, server, coalesce(at, now()), now()
            FROM json_to_recordset(%s)
                AS new (match text, game text, room text, players text[], sitting text, server text,
                        at timestamptz)
            ORDER BY match COLLATE "C"
            ON CONFLICT (match) DO NOTHING RETURNING {COLUMNS}
        ), seated AS (
            INSERT INTO seats (player, started_at, match_no)
            SELECT unnest(players), started_at, no FROM opened
        ), tracked AS (
            INSERT INTO progress (match_no) SELECT no FROM opened
        )
        SELECT * FROM opened
    """
    starts = [
        {
            "match": s.match,
            "game": s.game,
            "room": s.room,
            "players": s.players,
            "sitting": s.sitting,
            "server": s.server,
            "at": s.at and s.at.astimezone(UTC),
        }
        for arrival in arrivals
        if (s := arrival.started())
    ]
    rows = connection.execute(query, [msgspec.json.encode(starts).decode()]).fetchall() if starts else []
    return {row[1]: StoredMatch(*row) for row in rows}


def _lock_matches(connection: Connection, ids: list[str]) -> dict[str, StoredMatch]:
    query = f"SELECT {COLUMNS} FROM matches WHERE match = ANY(%s) ORDER BY match FOR NO KEY UPDATE"
    rows = connection.execute(query, [ids]).fetchall() if ids else []
    return {row[1]: StoredMatch(*row) for row in rows}


def _queue(connection: Connection, runs: list[tuple[int, int, int]]) -> None:
    """For scoring and for the seal. A run is a match's number, and its first and last new `seq`."""
    query = """
        WITH queued AS (INSERT INTO work (match_no) SELECT unnest(%s::bigint[]))
        INSERT INTO unsealed (match_no, first, last)
        SELECT * FROM unnest(%s::bigint[], %s::integer[], %s::integer[])
    """
    if runs:
        connection.execute(query, [sorted({no for no, _, _ in runs}), *map(list, zip(*runs, strict=True))])


def _write_rows(connection: Connection, arrivals: Mapping[int, Arrival]) -> None:
    if not arrivals:
        return
    # The matches are locked and their repeats are gone, so nothing can conflict with a plain COPY.
    with connection.cursor().copy("COPY events (match_no, seq, line) FROM STDIN (FORMAT binary)") as copy:
        copy.write(COPY_HEADER)
        for no, arrival in sorted(arrivals.items()):
            heads = map(partial(COPY_ROW.pack, 3, 8, no, 4), arrival.seqs, map(len, arrival.lines))
            copy.write(b"".join(chain.from_iterable(zip(heads, arrival.lines, strict=True))))
        copy.write(COPY_TRAILER)
