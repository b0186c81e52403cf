"""Bringing a backup back into an empty database, in one transaction."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import psycopg
from psycopg import sql

from events.backup.container import CONTENTS, END, ROWS, TABLE, FrameReader
from events.backup.counts import with_packs
from events.backup.writer import Contents, column_list, own_sequences, own_tables
from events.refusals import Conflict, Invalid
from events.seal.folder import SealFolder, read_key, write_privately
from events.seal.formats import Checkpoint
from events.seal.notes import SigningKey
from events.seal.sealer import begin_origin
from events.seal.stored import frontier_at, latest_checkpoint, tree_size
from events.store.database import Connection, Database
from events.store.migrations import MIGRATION_LOCK, demand_fit_server, migration_files


@dataclass(frozen=True, slots=True)
class Restored:
    taken_at: datetime
    rows: dict[str, int]
    # The first checkpoint of the new origin; None if the store was never sealed.
    checkpoint: Checkpoint | None
    # Leaves that the folder's own last checkpoint had signed beyond the backup; None if it had none.
    lost_leaves: int | None
    # Why the archive that it points into can't be read from here.
    archive_trouble: str | None = None


def read_contents(frames: FrameReader) -> Contents:
    """The backup's first frame, which tells whether this version can restore it."""
    kind, payload = frames.read()
    try:
        contents = msgspec.json.decode(payload if kind == CONTENTS else b"", type=Contents)
    except msgspec.DecodeError:
        raise frames.damaged() from None
    if newer := set(contents.migrations) - migration_files().keys():
        raise Invalid(f"{frames.name} has migration {max(newer)}, from a newer paipu: upgrade this one")
    return contents


def restore(
    database: Database,
    frames: FrameReader,
    contents: Contents,
    seal_folder: Path,
    first_key_file: Path,
    progress: Callable[[int], Any] | None = None,
) -> Restored:
    """The database need not be migrated: it gets the backup's schema, then its rows, then today's schema.

    The files are written last, before the commit. If that is lost, the same restore can be run again.
    `progress` hears of the backup's bytes newly read.
    """
    folder = SealFolder(seal_folder)
    key = read_key(contents.seal_key, f"the key in {frames.name}") if contents.seal_key else None
    with folder.held(), database.long_transaction() as connection:
        _make_schema(connection, contents.migrations)
        for path, content in (folder.key_file, contents.seal_key), (first_key_file, contents.first_key):
            if content and path.exists() and path.read_bytes() != content:
                raise Conflict(f"{path} is another store's key; restore with a new --data")
        rows = _load(connection, frames, contents, progress)
        _migrate(connection, migration_files().keys() - contents.migrations)
        rows = with_packs(connection, rows)
        _demand_signed_tree(connection, key, frames.name)
        if contents.first_key:
            write_privately(first_key_file, contents.first_key)
        if not (key and contents.seal_key):
            return Restored(contents.taken_at, rows, None, None)
        signed = _signed_here(folder, key)
        write_privately(folder.key_file, contents.seal_key)
        # The old origin may have gone on after the backup, and no machine can rule that out.
        checkpoint = begin_origin(connection, folder, key)
    lost = None if signed is None else max(0, signed - checkpoint.size)
    return Restored(contents.taken_at, rows, checkpoint, lost)


def _make_schema(connection: Connection, migrations: list[int]) -> None:
    demand_fit_server(connection)
    connection.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
    try:
        connection.execute("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")
    except psycopg.ProgrammingError as error:
        raise Conflict(f"can't restore into this database: {str(error).splitlines()[0]}") from error
    done = {number for (number,) in connection.execute("SELECT number FROM migrations")}
    tables = own_tables(connection, done & migration_files().keys())
    # Looked at before the lock too, so that a mistaken restore never holds up a live store.
    for lock in False, True:
        for table in tables:
            name = sql.Identifier(table)
            if lock:
                connection.execute(sql.SQL("LOCK TABLE {} IN EXCLUSIVE MODE").format(name))
            if connection.execute(sql.SQL("SELECT FROM {} LIMIT 1").format(name)).rowcount:
                raise Conflict(
                    f"this store is not empty (`{table}` has rows): restore into a new --data or database, "
                    "before paipu serve first runs on it"
                )
    if done - set(migrations):
        raise Conflict("this database has a later schema than the backup: restore into one with no tables")
    _migrate(connection, set(migrations) - done)


def _migrate(connection: Connection, numbers: Iterable[int]) -> None:
    known = migration_files()
    try:
        for number in sorted(numbers):
            connection.execute(known[number].encode())
            connection.execute("INSERT INTO migrations VALUES (%s)", [number])
    except psycopg.ProgrammingError as error:
        raise Conflict(f"can't restore into this database: {str(error).splitlines()[0]}") from error


def _load(
    connection: Connection, frames: FrameReader, contents: Contents, progress: Callable[[int], Any] | None
) -> dict[str, int]:
    sequences = own_sequences(connection, contents.migrations)
    if (
        own_tables(connection, contents.migrations) != contents.tables
        or contents.sequences.keys() - sequences
    ):
        raise Invalid(f"the tables in {frames.name} are not those that its migrations make")
    rows, read = {}, 0
    kind, payload = frames.read()
    for table, columns in contents.tables.items():
        if (kind, payload) != (TABLE, table.encode()):
            raise frames.damaged()
        name, cursor = sql.Identifier(table), connection.cursor()
        statement = sql.SQL("COPY {} ({}) FROM STDIN (FORMAT binary)").format(name, column_list(columns))
        try:
            with cursor.copy(statement) as copy:
                while (frame := frames.read())[0] == ROWS:
                    copy.write(frame[1])
                    if progress:
                        progress(frames.offset - read)
                        read = frames.offset
        except (psycopg.DataError, psycopg.IntegrityError) as error:
            raise Invalid(
                f"{frames.name} has a bad row for `{table}`: {str(error).splitlines()[0]}"
            ) from error
        kind, payload = frame
        rows[table] = cursor.rowcount
        connection.execute(sql.SQL("ANALYZE {}").format(name))
    if kind != END:
        raise frames.damaged()
    for sequence, value in contents.sequences.items():
        connection.execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])
    return rows


def _demand_signed_tree(connection: Connection, key: SigningKey | None, source: str) -> None:
    """The new origin is about to vouch for this tree."""
    published, size = latest_checkpoint(connection), tree_size(connection)
    if published is None and size == 0:
        return
    signed = key and published and Checkpoint.open(published.note, key.public, f"the checkpoint in {source}")
    if not signed or (signed.size, signed.root) != (size, frontier_at(connection, size).root()):
        raise Invalid(f"the seal in {source} is not the tree that its key signed; nothing was restored")


def _signed_here(folder: SealFolder, key: SigningKey) -> int | None:
    """The size of the last checkpoint, if the folder outlived its database."""
    try:
        kept = folder.kept()
        return Checkpoint.open(kept.checkpoint, key.public).size if kept else None
    except (Conflict, Invalid):
        return None
