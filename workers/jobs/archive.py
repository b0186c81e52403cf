"""Archiving old matches: when an operator asks, and on a schedule."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, nullcontext, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from time import sleep

from events.processes import forked
from events.refusals import Unavailable
from events.store.archive import asking
from events.store.archive.files import Totals
from events.store.archive.trouble import ArchiveTrouble
from events.store.archive.writing import archive_packs, demand_archive
from events.store.database import Database
from projections.ledger.rooms import midnight, time_zone
from workers.jobs.job import Job, Worker
from workers.jobs.pack import pack_before
from workers.jobs.tally import tally_next
from workers.queue import unarchived

PAUSE_SECONDS = 0.05
# Each takes a connection.
MOST_TALLIERS = 8
MATCHES_PER_TALLIER = 50

log = logging.getLogger(__name__)


# Given a stage's name and its count of matches, it gives what to call with each number of them done.
Stage = Callable[[str, int | None], AbstractContextManager[Callable[[int], None]]]


@dataclass(frozen=True, slots=True)
class Outcome:
    """What a run moved, and the matches that were due but stay in the database."""

    moved: Totals
    # Not yet scored or sealed, or just now given a late event.
    unready: int
    set_aside: int
    changed: list[str]

    @property
    def left(self) -> int:
        return self.unready + self.set_aside + len(self.changed)


def archive_before(
    database: Database, before: datetime, stage: Stage | None = None, jobs: int = 1
) -> Outcome:
    """Tally, pack and archive the matches that were over or idle by then, and are scored and sealed."""
    stage = stage or (lambda *_: nullcontext(lambda _: None))
    left: Counter[str] = Counter()
    with stage("Tallying", None) as advance:
        _tally_queued(database, before, jobs, advance)
    with stage("Packing", None) as advance:
        pack_before(database, before, advance)
    with database.connection() as connection:
        due = unarchived.count_due(connection, before)
    with stage("Archiving", due) as advance:

        def lots() -> Iterator[list[int]]:
            for lot in unarchived.ready_lots(database, before, left):
                yield lot
                advance(len(lot))

        archived = archive_packs(database, lots())
    return Outcome(archived.moved, left["unready"], left["set_aside"], archived.changed)


def _tally_queued(database: Database, before: datetime, jobs: int, advance: Callable[[int], None]) -> None:
    """Return once the matches begun by then have the tallies that are queued by now.

    After an import this is most of the work, so up to `jobs` processes share it.
    """
    query = """
        SELECT FROM untallied JOIN matches ON no = match_no
        WHERE id <= %s AND NOT failed AND started_at < %s LIMIT 1
    """
    with database.connection() as connection:
        [(last, queued)] = connection.execute("SELECT max(id), count(*) FROM untallied")

    def tally(through: Database) -> Iterator[int]:
        while True:
            with through.connection() as connection:
                if not connection.execute(query, [last, before]).rowcount:
                    return
            # A match that waits for the archive goes to the back of the queue.
            with suppress(ArchiveTrouble):
                if not (taken := tally_next(through)):
                    sleep(PAUSE_SECONDS)
                yield taken

    def tally_beside(*_: object) -> list[int]:
        with closing(database.reopened()) as own:
            return [sum(tally(own))]

    # Each process takes about as many as this one. Whatever a child is in the middle of, this one waits for.
    with forked(min(jobs, MOST_TALLIERS, queued // MATCHES_PER_TALLIER) - 1, tally_beside) as children:
        for taken in tally(database):
            advance(taken * (1 + len(children)))


def _archive_as_asked(database: Database) -> None:
    with database.connection() as connection:
        asked = asking.claim(connection)
    if asked is None:
        return
    try:
        demand_archive(database)
        result = archive_before(database, asked.before)
    except Exception as error:
        with suppress(Unavailable), database.connection() as connection:
            cause = error.facts.get("cause") if isinstance(error, Unavailable) else None
            asking.fail(connection, asked, cause or "failed")
        raise
    if result.moved.files:
        log.info("archived", extra=asdict(result.moved))
    for match in result.changed:
        log.error("a match's pack is not as it was sealed; run `paipu check`", extra={"match": match})
    with database.connection() as connection:
        asking.finish(connection, asked, result.left)


def _keep_schedule(database: Database, after_days: int) -> None:
    """Once a day, so that files are large."""
    with database.connection() as connection:
        zone, last = time_zone(connection, None), asking.last_asked(connection)
        today = datetime.now(UTC).astimezone(zone).date()
        before = midnight(today - timedelta(days=after_days), zone)
        if last is None or last.asked_at < midnight(today, zone) or last.before < before:
            asking.ask(connection, before, urgent=False)


def _step(worker: Worker) -> None:
    if after_days := worker.database.archive.demand_settings().after_days:
        _keep_schedule(worker.database, after_days)
    _archive_as_asked(worker.database)


JOB = Job("archive", _step, lambda _: 1, every_seconds=2, own_thread=True, needs_archive=True)
