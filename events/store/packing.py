"""Writing packs: a new match's at once, or a stored match's in place of its rows."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

from events.model.decode import decode
from events.model.limits import MAX_SEQ
from events.model.malformed import Malformed
from events.store.database import Connection, Database
from events.store.frames import QUICK, TIGHT, compress, decompress
from events.store.lines import Lines, read_numbered, unreadable
from events.store.stretches import Stretches, as_multirange, stretches_of

# Reading one event of a pack opens all of it, so a longer match stays in rows until it is archived.
LONGEST_PACKED = 20_000


class NewPack(NamedTuple):
    stretches: Stretches
    frame: bytes
    # The last time that its events give.
    last_at: datetime | None


def new_pack(seqs: Sequence[int], lines: Sequence[bytes], level: int = QUICK) -> NewPack:
    return NewPack(stretches_of(seqs), compress(lines, level), _last_time(lines))


def write_packs(connection: Connection, packs: Mapping[int, NewPack]) -> None:
    """By match number. The matches are locked, and each pack holds all of its match's events."""
    query = """
        INSERT INTO packs (match_no, seqs, frame, last_at)
        SELECT new.no, seqs::int4multirange, frame, coalesce(
            at,
            (SELECT heard_at FROM progress WHERE match_no = new.no),
            (SELECT received_at FROM matches WHERE no = new.no)
        )
        FROM unnest(%b::bigint[], %b::text[], %b::bytea[], %b::timestamptz[]) AS new (no, seqs, frame, at)
        ORDER BY new.no
        ON CONFLICT (match_no) DO UPDATE
        SET seqs = excluded.seqs, frame = excluded.frame, last_at = excluded.last_at,
            file_no = NULL, file_offset = NULL, file_size = NULL
    """
    rows = [(no, as_multirange(pack.stretches), pack.frame, pack.last_at) for no, pack in packs.items()]
    if rows:
        connection.execute(query, list(map(list, zip(*rows, strict=True))))


def pack_matches(database: Database, numbers: Collection[int], before: datetime | None = None) -> list[int]:
    """Replace these matches' rows by packs, in one transaction, and say which were packed.

    It passes over one that has no rows, one whose earlier pack can't be opened now, and one whose events
    go on until `before` or later.
    """
    lock = "SELECT FROM matches WHERE no = ANY(%s::bigint[]) ORDER BY match FOR NO KEY UPDATE"
    with database.transaction() as connection:
        # Ahead of the lock, since this may wait for the archive.
        wanted = sorted(set(numbers) - unreadable(connection, _in_rows(connection, numbers)).keys())
        connection.execute(lock, [wanted])
        in_rows = _in_rows(connection, wanted)
        read = read_numbered(connection, [(no, 1, MAX_SEQ) for no in in_rows])
        found = {no: own for no, own in zip(in_rows, read, strict=True) if _suits(own, in_rows[no], before)}
        write_packs(connection, {no: new_pack(*own, TIGHT) for no, own in found.items()})
        if found:
            _drop_rows(connection, found, in_rows)
    return list(found)


def _in_rows(connection: Connection, numbers: Collection[int]) -> dict[int, list[int]]:
    """The `seq`s that are in rows, for the matches that have any, in order."""
    query = """
        SELECT no, ARRAY(SELECT seq FROM events WHERE match_no = no ORDER BY seq)
        FROM unnest(%s::bigint[]) AS no ORDER BY no
    """
    return {no: seqs for no, seqs in connection.execute(query, [list(numbers)], binary=True) if seqs}


def _suits(own: Lines, in_rows: list[int], before: datetime | None) -> bool:
    # Rows that paipu can't have written stay as they are, for `paipu check` to name.
    if len(set(own.seqs)) != len(own.lines) or not 1 <= in_rows[0] <= in_rows[-1] <= MAX_SEQ:
        return False
    return before is None or (at := _last_time(own.lines)) is None or at < before


def _drop_rows(connection: Connection, found: Mapping[int, Lines], in_rows: Mapping[int, list[int]]) -> None:
    """The database compares the rows with the lines that were read back, and refuses if they differ."""
    query = "SELECT match_no, frame FROM packs WHERE match_no = ANY(%s::bigint[]) ORDER BY match_no"
    digest = sha256()
    for no, frame in connection.execute(query, [list(found)], binary=True):
        lines = decompress(frame)
        if lines != found[no].lines:
            raise RuntimeError(f"the new pack of match number {no} doesn't read back as it was written")
        by_seq = dict(zip(found[no].seqs, lines, strict=True))
        digest.update(b"".join([sha256(by_seq[seq]).digest() for seq in in_rows[no]]))
    connection.execute("SELECT set_config('paipu.read_back', %s, true)", [digest.hexdigest()])
    connection.execute("DELETE FROM events WHERE match_no = ANY(%s::bigint[])", [list(found)])


def _last_time(lines: Sequence[bytes]) -> datetime | None:
    for line in reversed(lines):
        # A key can be spelt with escapes too.
        if b'"at"' in line or b"\\u00" in line:
            try:
                if at := decode(line).at:
                    return at
            except Malformed:
                continue
    return None
