"""Bring a database up to date by running the numbered files in this folder."""

from importlib.resources import files

import psycopg

from events.refusals import Conflict, Invalid, Unavailable

# Any fixed number would do: this one spells "paipu".
MIGRATION_LOCK = int.from_bytes(b"paipu")


def migration_files() -> dict[int, str]:
    """Each migration's SQL by its number, in order."""
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return {int(file.name[:4]): file.read_text("utf-8") for file in found if file.name.endswith(".sql")}


def migrate(url: str) -> None:
    """All or nothing, and safe when several processes start at once."""
    known = migration_files()
    try:
        connection = psycopg.connect(url, connect_timeout=5, client_encoding="utf8")
    except psycopg.OperationalError as error:
        raise Unavailable(f"can't reach the database: {str(error).splitlines()[0]}") from error
    except psycopg.ProgrammingError as error:
        # libpq's own message would repeat the address, password and all.
        raise Invalid("the database's address is not a PostgreSQL URL") from error
    try:
        with connection:
            connection.execute("SELECT pg_advisory_xact_lock(%s)", [MIGRATION_LOCK])
            connection.execute("CREATE TABLE IF NOT EXISTS migrations (number integer PRIMARY KEY)")
            done = {number for (number,) in connection.execute("SELECT number FROM migrations")}
            if newer := done - known.keys():
                raise Conflict(
                    f"the database has migration {max(newer)}, from a newer paipu: upgrade this one"
                )
            for number in sorted(known.keys() - done):
                connection.execute(known[number].encode())
                connection.execute("INSERT INTO migrations VALUES (%s)", [number])
    except psycopg.OperationalError as error:
        raise Unavailable(f"lost the database while migrating it: {str(error).splitlines()[0]}") from error
    except psycopg.ProgrammingError as error:
        raise Conflict(f"can't migrate the database: {str(error).splitlines()[0]}") from error
