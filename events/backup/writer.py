"""Writing one moment of the whole store, with its keys, as a stream."""

import re
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from typing import Any, BinaryIO

import msgspec
from psycopg import sql

from events.backup.container import CONTENTS, END, FRAME_BYTES, ROWS, TABLE, FrameWriter
from events.backup.counts import with_packs
from events.refusals import Conflict
from events.seal.folder import SealFolder
from events.seal.stored import latest_checkpoint
from events.store.database import Connection, Database, lift_timeouts
from events.store.migrations import migration_files
from events.store.trouble import NOT_PERMITTED, DatabaseTrouble


class Contents(msgspec.Struct, frozen=True):
    taken_at: datetime
    migrations: list[int]
    # Each table's columns, in the order in which its rows have them.
    tables: dict[str, list[str]]
    sequences: dict[str, int]
    seal_key: bytes | None
    first_key: bytes | None


def back_up(
    database: Database,
    out: BinaryIO,
    seal_folder: Path,
    first_key_file: Path,
    progress: Callable[[int], Any] | None = None,
) -> dict[str, int]:
    """Gives the counts of `with_packs`. `progress` hears of bytes newly read."""
    with database.snapshot() as connection:
        lift_timeouts(connection)
        # Whatever reads the backup may pause for as long as it likes.
        connection.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        [(taken_at,)] = connection.execute("SELECT now()")
        migrations = [number for (number,) in connection.execute("SELECT number FROM migrations ORDER BY 1")]
        contents = Contents(
            taken_at,
            migrations,
            own_tables(connection, migrations),
            {
                name: value
                for name, value in own_sequences(connection, migrations).items()
                if value is not None
            },
            _seal_key(connection, SealFolder(seal_folder)),
            first_key_file.read_bytes() if first_key_file.exists() else None,
        )
        frames = FrameWriter(out)
        frames.write(CONTENTS, msgspec.json.encode(contents))
        counts = {
            table: _write_table(connection, frames, table, columns, progress)
            for table, columns in contents.tables.items()
        }
        frames.write(END)
        return with_packs(connection, counts)


def own_tables(connection: Connection, migrations: Iterable[int]) -> dict[str, list[str]]:
    """The tables that these migrations made, oldest first. The schema may hold someone else's too."""
    query = """
        SELECT relname, array_agg(attname::text ORDER BY attnum)
        FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
        WHERE relname = ANY(%s) AND pg_table_is_visible(pg_class.oid)
          AND relkind IN ('r', 'p') AND NOT relispartition
          AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
        GROUP BY pg_class.oid, relname ORDER BY pg_class.oid
    """
    return dict(connection.execute(query, [_made_by(migrations)]).fetchall())


def own_sequences(connection: Connection, migrations: Iterable[int]) -> dict[str, int | None]:
    """The last value of each. It is read after the snapshot was taken, so it is past every row's."""
    query = """
        SELECT relname, has_sequence_privilege(oid, 'SELECT, USAGE') FROM pg_class AS sequence
        WHERE relkind = 'S' AND pg_table_is_visible(oid) AND (relname = ANY(%(names)s) OR EXISTS (
            SELECT FROM pg_depend JOIN pg_class AS owner ON owner.oid = refobjid
            WHERE classid = 'pg_class'::regclass AND objid = sequence.oid AND owner.relname = ANY(%(names)s)
        ))
    """
    readable: dict[str, bool] = dict(connection.execute(query, {"names": _made_by(migrations)}).fetchall())
    # A role can write without this, and PostgreSQL 18 would give it no value, as for a sequence never used.
    if not all(readable.values()):
        raise DatabaseTrouble(NOT_PERMITTED, "USAGE on its sequences")
    query = "SELECT name, pg_sequence_last_value(quote_ident(name)::regclass) FROM unnest(%s::text[]) AS name"
    return dict(connection.execute(query, [list(readable)]).fetchall())


def column_list(columns: Iterable[str]) -> sql.Composed:
    return sql.SQL(", ").join(map(sql.Identifier, columns))


def _made_by(migrations: Iterable[int]) -> list[str]:
    known = migration_files()
    text = "\n".join(known[number] for number in migrations)
    return re.findall(r"(?i)\b(?:TABLE|SEQUENCE|RENAME TO)\s+(?:IF NOT EXISTS\s+)?(\w+)", text)


def _seal_key(connection: Connection, folder: SealFolder) -> bytes | None:
    published, key = latest_checkpoint(connection), folder.key()
    if published is None:
        return None
    if key is None or str(key.public) != published.public_key:
        raise Conflict(
            f"the seal's key is not in {folder.path}, and a backup must hold it: "
            "run this where the worker that seals runs, with its --data"
        )
    return folder.key_file.read_bytes()


def _write_table(
    connection: Connection,
    frames: FrameWriter,
    table: str,
    columns: list[str],
    progress: Callable[[int], Any] | None,
) -> int:
    statement = sql.SQL("COPY (SELECT {} FROM {}) TO STDOUT (FORMAT binary)")
    frames.write(TABLE, table.encode())
    waiting, cursor = bytearray(), connection.cursor()
    with cursor.copy(statement.format(column_list(columns), sql.Identifier(table))) as copy:
        for row in copy:
            waiting += row
            while len(waiting) >= FRAME_BYTES:
                frames.write(ROWS, waiting[:FRAME_BYTES])
                del waiting[:FRAME_BYTES]
                if progress:
                    progress(FRAME_BYTES)
    frames.write(ROWS, waiting)
    return cursor.rowcount
