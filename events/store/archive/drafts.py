"""A file on its way into the archive. It is noted before it is put there, so that a kill loses track of none.

A file that a killed run left whole is taken up, not deleted: a copy of this store may be using it by now.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from itertools import accumulate

from events.store.archive.files import ORIGIN, Totals, is_there, read_back
from events.store.archive.trouble import CHANGED, ArchiveTrouble, touching
from events.store.database import Connection, Database

ARCHIVER_LOCK = int.from_bytes(b"archive")
PACKS_PER_COMMIT = 1000
# The upload of a process that was killed, or cut off, may still arrive for a while.
AWAITED_FOR = "1 day"


@dataclass(frozen=True, slots=True)
class Draft:
    name: str
    size: int
    sha256: bytes
    # In the file's order: each match's number, its frame's size, and its count of events.
    matches: list[int]
    sizes: list[int]
    counts: list[int]


@contextmanager
def sole_archiver(database: Database) -> Iterator[None]:
    """One process at a time adds or deletes files. The lock takes a connection of its own."""
    with database.long_transaction() as connection:
        # With no parameters, no snapshot stays open to hold up vacuuming.
        connection.execute(f"SELECT pg_advisory_xact_lock({ARCHIVER_LOCK})", prepare=False)
        yield


@contextmanager
def sole_archiver_if_free(database: Database) -> Iterator[bool]:
    """The same with no wait, since an archiving may last for hours. Gives whether it has the lock."""
    with database.long_transaction() as connection:
        [(won,)] = connection.execute(f"SELECT pg_try_advisory_xact_lock({ARCHIVER_LOCK})", prepare=False)
        yield bool(won)


def note_draft(connection: Connection, draft: Draft) -> None:
    query = f"""
        INSERT INTO archive_drafts (name, size, sha256, matches, sizes, counts, origin_no)
        VALUES (%s, %s, %s, %s::bigint[], %s::integer[], %s::integer[], {ORIGIN})
    """
    connection.execute(query, astuple(draft))


def take_up_drafts(database: Database) -> Totals:
    """Finish what killed runs have left."""
    query = f"""
        SELECT name, size, sha256, matches, sizes, counts, noted_at < now() - interval '{AWAITED_FOR}'
        FROM archive_drafts WHERE name > %s ORDER BY name LIMIT 1
    """
    after, moved = "", Totals()
    while True:
        with database.connection() as connection:
            row = connection.execute(query, [after]).fetchone()
        if row is None:
            return moved
        draft, after, overdue = Draft(*row[:-1]), row[0], row[-1]
        whole = is_there(database.archive, draft.name)
        with touching(draft.name):
            database.archive.storage().abandon(draft.name)
        try:
            if whole:
                moved += finish(database, draft)
            elif overdue:
                _forget(database, draft)
        except ArchiveTrouble as error:
            if error.is_outage:
                raise


def finish(database: Database, draft: Draft) -> Totals:
    """Read the file back, and only then let the packs go. Gives what left the database."""
    listing = """
        INSERT INTO archive_files (name, size, sha256, matches, match_count, last_match, events, origin_no)
        SELECT name, size, sha256, matches, cardinality(matches), %s, %s, origin_no
        FROM archive_drafts WHERE name = %s ON CONFLICT (name) DO NOTHING
    """
    try:
        read_back(database.archive, draft.name, draft.sha256)
    except ArchiveTrouble as error:
        if error.trouble is CHANGED:
            _discard(database, draft)
        raise
    with database.connection() as connection:
        connection.execute(listing, [max(draft.matches), sum(draft.counts), draft.name])
    frames = list(
        zip(draft.matches, accumulate(draft.sizes, initial=0), draft.sizes, draft.counts, strict=False)
    )
    moved = Totals(files=1, bytes=draft.size)
    for start in range(0, len(frames), PACKS_PER_COMMIT):
        with database.connection() as connection:
            moved += _point_into(connection, draft.name, frames[start : start + PACKS_PER_COMMIT])
    _forget(database, draft)
    return moved


def _point_into(connection: Connection, name: str, frames: list[tuple[int, int, int, int]]) -> Totals:
    """A pack only grows, so one with as many events as its frame is still the one that was written."""
    query = """
        WITH locked AS MATERIALIZED (
            SELECT match_no AS no, seqs AS held FROM packs
            WHERE match_no = ANY(%(numbers)s::bigint[]) AND frame IS NOT NULL ORDER BY 1 FOR NO KEY UPDATE
        )
        UPDATE packs SET frame = NULL, file_no = file.no, file_offset = start, file_size = written.size
        FROM locked JOIN unnest(
            %(numbers)s::bigint[], %(starts)s::bigint[], %(sizes)s::integer[], %(counts)s::integer[]
        ) AS written (no, start, size, count) USING (no), archive_files AS file
        WHERE match_no = locked.no AND match_no = ANY(%(numbers)s::bigint[]) AND name = %(name)s
          AND count = (SELECT sum(upper(run) - lower(run)) FROM unnest(held) AS run)
        RETURNING count
    """
    columns = zip(("numbers", "starts", "sizes", "counts"), map(list, zip(*frames, strict=True)), strict=True)
    counts = [count for (count,) in connection.execute(query, {**dict(columns), "name": name})]
    return Totals(matches=len(counts), events=sum(counts))


def _discard(database: Database, draft: Draft) -> None:
    """Delete a file that came out wrong, unless it may be in use: here, or by the store that was restored."""
    query = f"""
        SELECT FROM archive_drafts WHERE name = %s AND origin_no = {ORIGIN}
          AND name NOT IN (SELECT name FROM archive_files)
    """
    with database.connection() as connection:
        unused = connection.execute(query, [draft.name]).rowcount
    if unused:
        with touching(draft.name):
            database.archive.storage().delete(draft.name)
    _forget(database, draft)


def _forget(database: Database, draft: Draft) -> None:
    with database.connection() as connection:
        connection.execute("DELETE FROM archive_drafts WHERE name = %s", [draft.name])
