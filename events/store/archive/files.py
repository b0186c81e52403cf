"""The archive's files, as the database lists them."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from events.store.archive.access import Archive, Range
from events.store.archive.trouble import CHANGED, MISSING, ArchiveTrouble, touching, trouble_with
from events.store.database import Connection

ORIGIN = "(SELECT max(no) FROM origins)"
# Every match that the file ever held has expired, so not even an older backup has a use for it.
SPENT = """NOT EXISTS (
    SELECT FROM unnest(matches) AS held WHERE (SELECT expired_by FROM packs WHERE match_no = held) IS NULL
)"""
FILES_PROBED = 3


@dataclass(frozen=True, slots=True)
class File:
    no: int
    name: str
    size: int
    sha256: bytes
    matches: int
    events: int
    written_at: datetime


@dataclass(frozen=True, slots=True)
class Totals:
    """A match that was archived anew, after a late event, counts in each of its files."""

    files: int = 0
    matches: int = 0
    events: int = 0
    bytes: int = 0

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))


def list_files(connection: Connection, after_no: int, limit: int) -> list[File]:
    query = """
        SELECT no, name, size, sha256, match_count, events, written_at FROM archive_files
        WHERE no > %s ORDER BY no LIMIT %s
    """
    return [File(*row) for row in connection.execute(query, [after_no, limit])]


def totals(connection: Connection) -> Totals:
    query = "SELECT count(*), sum(match_count), sum(events), sum(size) FROM archive_files"
    [row] = connection.execute(query)
    return Totals(*(int(figure or 0) for figure in row))


def probe(connection: Connection, *, spent_too: bool = False) -> ArchiveTrouble | None:
    """Why none of the newest files can be read: the archive is down, or is not this store's.

    Spent files may be gone, so the newest of the others decide then. With no others, `spent_too` does.
    """
    trouble = _probe(connection.archive, _newest(connection, "true"))
    if trouble is None or trouble.is_outage:
        return trouble
    in_use = _newest(connection, f"NOT {SPENT}")
    return trouble if spent_too and not in_use else _probe(connection.archive, in_use)


def is_there(archive: Archive, name: str) -> bool:
    """If the archive is down this soon refuses, where work on a whole file would wait it out."""
    [answer] = archive.read([Range(name, 0, 1)]).values()
    if isinstance(answer, OSError) and (trouble := trouble_with(name, answer)).is_outage:
        raise trouble
    return isinstance(answer, bytes)


def read_back(archive: Archive, name: str, digest: bytes) -> None:
    """Refuses unless the whole file is as it was written."""
    found = sha256()
    with touching(name):
        for chunk in archive.storage().chunks(name):
            found.update(chunk)
    if found.digest() != digest:
        raise ArchiveTrouble(CHANGED, name)


def _newest(connection: Connection, condition: str) -> list[str]:
    query = f"SELECT name FROM archive_files WHERE {condition} ORDER BY no DESC LIMIT {FILES_PROBED}"
    return [name for (name,) in connection.execute(query)]


def _probe(archive: Archive, names: list[str]) -> ArchiveTrouble | None:
    try:
        if not names or any(is_there(archive, name) for name in names):
            return None
    except ArchiveTrouble as outage:
        return outage
    return ArchiveTrouble(MISSING, names[0])
