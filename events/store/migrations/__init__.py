"""Bring a database up to date by running the numbered files in this folder."""

from importlib.resources import files
from pathlib import Path

import psycopg

from events.refusals import Conflict, Invalid, Unavailable
from events.store.database import Connection, lift_timeouts
from events.store.deadlines import Deadlines
from events.store.trouble import DISK_FULL, is_full, trouble_in
from events.store.watchdog import Watchdog

OLDEST_POSTGRES = 15
# Any fixed number would do: this one spells "paipu".
MIGRATION_LOCK = int.from_bytes(b"paipu")


def migration_files() -> dict[int, str]:
    """Each migration's SQL by its number, in order."""
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return {int(file.name[:4]): file.read_text("utf-8") for file in found if file.name.endswith(".sql")}


def migrate(url: str, deadlines: Deadlines | None = None, disk: Path | None = None) -> None:
    """All or nothing, and safe when several processes start at once. An up-to-date store is only read."""
    try:
        connection = Watchdog(url, deadlines or Deadlines()).connect()
    except psycopg.OperationalError as error:
        if trouble_in(error) is DISK_FULL or is_full(disk):
            raise DISK_FULL.refusal(error) from error
        raise Unavailable(f"can't reach the database: {str(error).splitlines()[0]}") from error
    except psycopg.ProgrammingError as error:
        # libpq's own message would repeat the address, password and all.
        raise Invalid("the database's address is not a PostgreSQL URL") from error
    try:
        with connection:
            demand_fit_server(connection)
            if _missing(connection):
                _apply_missing(connection)
    except psycopg.Error as error:
        words, trouble = str(error).partition("\n")[0], trouble_in(error)
        if isinstance(error, psycopg.ProgrammingError):
            raise Conflict(f"can't migrate the database: {words}") from error
        if trouble:
            raise Unavailable(f"can't migrate the database just now: {words}") from error
        raise


def demand_fit_server(connection: Connection) -> None:
    encoding = connection.info.parameter_status("server_encoding")
    # SQL_ASCII keeps UTF-8's bytes as they come.
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise Conflict(
            f"the database's encoding is {encoding}, which can't hold every id. Make one in UTF-8: "
            "CREATE DATABASE paipu ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0"
        )
    if (major := connection.info.server_version // 10000) < OLDEST_POSTGRES:
        raise Conflict(f"the database is PostgreSQL {major}, and paipu needs {OLDEST_POSTGRES} or later")


def _missing(connection: Connection) -> list[int]:
    known, done = migration_files(), set()
    if connection.execute("SELECT to_regclass('migrations')").fetchone() != (None,):
        done = {number for (number,) in connection.execute("SELECT number FROM migrations")}
    if newer := done - known.keys():
        raise Conflict(f"the database has migration {max(newer)}, from a newer paipu: upgrade this one")
    return sorted(known.keys() - done)


def _apply_missing(connection: Connection) -> None:
    known = migration_files()
    with connection.transaction():
        lift_timeouts(connection)
        connection.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
        connection.execute("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")
        for number in _missing(connection):
            connection.execute(known[number].encode())
            connection.execute("INSERT INTO migrations VALUES (%s)", [number])
