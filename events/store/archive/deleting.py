"""Deleting the files whose every match has expired. Nothing else ever deletes one that is in use."""

from dataclasses import dataclass, field

from events.store.archive.drafts import sole_archiver, take_up_drafts
from events.store.archive.files import ORIGIN, SPENT
from events.store.archive.trouble import touching
from events.store.database import Database


@dataclass(slots=True)
class Deleted:
    files: list[str] = field(default_factory=list)
    bytes: int = 0
    # Left alone: they were written before a restore, and the store that wrote them may still need them.
    inherited: list[str] = field(default_factory=list)


def delete_spent_files(database: Database, *, inherited: bool = False) -> Deleted:
    """It may die at any line, and run again. The archive is needed only if there is something to do."""
    query = f"SELECT name, size, origin_no = {ORIGIN} FROM archive_files WHERE {SPENT} ORDER BY no"
    deleted = Deleted()
    with sole_archiver(database):
        # A store whose only try at archiving failed may have no archive now.
        if database.archive.settings:
            take_up_drafts(database)
        with database.long_transaction() as connection:
            spent = connection.execute(query).fetchall()
        for name, size, own in spent:
            if not (own or inherited):
                deleted.inherited.append(name)
                continue
            with touching(name):
                database.archive.storage().delete(name)
            with database.connection() as connection:
                connection.execute("DELETE FROM archive_files WHERE name = %s", [name])
            deleted.files.append(name)
            deleted.bytes += size
    return deleted
