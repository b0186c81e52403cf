"""A small store with an archive, and ways to harm that archive."""

from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from events.seal.check_tree import check_seal
from events.seal.sealer import seal_next
from events.store.archive.checking import check_files
from events.store.archive.settings import ArchiveSettings
from events.store.database import Database
from events.store.lines import read_lines
from events.store.matches import find_match
from tests.records import match_of, rows, score_all, send
from workers.jobs.archive import archive_before
from workers.jobs.check import check_projections

LATER = datetime(2100, 1, 1, tzinfo=UTC)
PLAY = {
    name: match_of(game, seed, match=name)
    for seed, (name, game) in enumerate({"m/一": "guandan", "m2": "wuhan", "m3": "guandan"}.items())
}


@dataclass
class Store:
    database: Database
    folder: Path

    @property
    def files(self):
        return sorted((self.folder / "archive").glob("*"))

    def add(self, events):
        send(self.database, events)
        self.settle()

    def settle(self):
        score_all(self.database)
        while seal_next(self.database, self.folder / "seal"):
            pass

    def fill(self):
        self.add([event for events in PLAY.values() for event in events])
        return self

    def archive(self, before=LATER):
        return archive_before(self.database, before)

    def lines(self, match):
        with self.database.connection() as connection:
            return [line for _, line in read_lines(connection, find_match(connection, match).no)]

    def archived(self):
        query = "SELECT match FROM packs JOIN matches ON no = match_no WHERE file_no IS NOT NULL"
        return {match for (match,) in rows(self.database, query)}

    def faults(self):
        return [
            fault for check in (check_files, check_seal, check_projections) for fault in check(self.database)
        ]

    def place_of(self, match):
        query = """
            SELECT name, file_offset, file_size FROM packs JOIN matches ON matches.no = match_no
            JOIN archive_files ON archive_files.no = file_no WHERE match = %s
        """
        [(name, offset, size)] = rows(self.database, query, match)
        return self.folder / "archive" / name, offset, size

    @contextmanager
    def unmounted(self):
        (self.folder / "archive").rename(self.folder / "away")
        try:
            yield
        finally:
            (self.folder / "away").rename(self.folder / "archive")


@contextmanager
def new_store(new_database, folder, place=None, **more):
    settings = ArchiveSettings(place or folder / "archive", **more)
    with new_database() as url, closing(Database(url, size=8, archive=settings)) as database:
        yield Store(database, folder)


def late(match, what="late"):
    return {"match": match, "seq": len(PLAY[match]) + 1, "type": "noted", "what": what}
