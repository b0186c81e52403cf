"""Deleting the files whose every match has expired. Nothing else ever deletes one that is in use."""

from dataclasses import dataclass

from events.store.archive.drafts import sole_archiver_if_free, take_up_drafts
from events.store.archive.files import ORIGIN, SPENT, probe
from events.store.archive.trouble import touching
from events.store.database import Database


@dataclass(frozen=True, slots=True)
class Deleted:
    files: list[str]
    bytes: int
    # Left alone: they were written before a restore, and the store that wrote them may still need them.
    inherited: list[str]


def delete_spent_files(database: Database, *, inherited: bool = False) -> Deleted | None:
    """None, with nothing done, while another process adds or deletes files.

    It may die at any line, and run again. The archive is needed only if there is something to do.
    """
    query = f"SELECT name, size, origin_no = {ORIGIN} OR %s FROM archive_files WHERE {SPENT} ORDER BY no"
    with sole_archiver_if_free(database) as alone:
        if not alone:
            return None
        # A store whose only try at archiving failed may have no archive now.
        if database.archive.settings:
            take_up_drafts(database)
        with database.long_transaction() as connection:
            spent = connection.execute(query, [inherited]).fetchall()
            going = {name: size for name, size, may_go in spent if may_go}
            # An empty mount point, or a wrong prefix, would take every delete while the files live on.
            # But the store that wrote an inherited file may well have deleted it.
            if going and (trouble := probe(connection, spent_too=not inherited)):
                raise trouble
        for name in going:
            with touching(name):
                database.archive.storage().delete(name)
            with database.connection() as connection:
                connection.execute("DELETE FROM archive_files WHERE name = %s", [name])
    return Deleted(list(going), sum(going.values()), [name for name, *_ in spent if name not in going])
