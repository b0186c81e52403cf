"""Proof that each of the archive's files is there, and is as it was written."""

from collections.abc import Callable, Iterator

from events.store.archive.files import SPENT, File, is_there, list_files, read_back
from events.store.archive.trouble import MISSING, ArchiveTrouble
from events.store.database import Database
from events.store.faults import Fault

FILES_PER_STEP = 100
MATCHES_NAMED = 5


def check_files(database: Database, progress: Callable[[int], object] | None = None) -> Iterator[Fault]:
    """One fault for each file. `progress` hears of the matches in files newly checked."""
    after = 0
    while True:
        with database.connection() as connection:
            files = list_files(connection, after, FILES_PER_STEP)
        if not files:
            return
        for file in files:
            try:
                if not is_there(database.archive, file.name):
                    raise ArchiveTrouble(MISSING, file.name)
                read_back(database.archive, file.name, file.sha256)
            except ArchiveTrouble as error:
                yield from _fault(database, file, error)
            if progress:
                progress(file.matches)
        after = files[-1].no


def _fault(database: Database, file: File, error: ArchiveTrouble) -> Iterator[Fault]:
    """None for a file that expiry has deleted meanwhile, or was about to strike off the list."""
    query = f"""
        SELECT ARRAY(SELECT match FROM matches WHERE no = ANY(file.matches[:%s]) ORDER BY no)
        FROM archive_files AS file WHERE no = %s AND NOT {SPENT}
    """
    with database.connection() as connection:
        row = connection.execute(query, [MATCHES_NAMED, file.no]).fetchone()
    if row is None:
        return
    if error.is_outage:
        what = f"is not checked: {error}"
    else:
        what = "is missing" if error.trouble is MISSING else "has changed since it was written"
    more = f" and {file.matches - MATCHES_NAMED:,} more" if file.matches > MATCHES_NAMED else ""
    yield Fault(error.trouble.cause, f"{file.name} {what}; it holds {', '.join(row[0])}{more}")
