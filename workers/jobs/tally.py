"""Keeping the tallies of closed deals, behind live scoring."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from time import monotonic

import psycopg

from events.store.archive.reading import out_of_reach
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.faults import Fault
from events.store.matches import StoredMatch, matches_numbered, set_aside_among
from events.store.rows import Row
from events.store.selection import Selection
from projections.fair_play.collusion.tallies import TALLIES, fresh_tallies
from workers.jobs.job import Job, Worker
from workers.queue import untallied

# A step is short, since scoring gets its turn only between two.
MATCHES_PER_STEP = 10
DEALS_PER_STEP = 100

log = logging.getLogger(__name__)


def tally_next(database: Database) -> int:
    """Tally a few matches, and say how many were taken. It may die at any line, and run again."""
    with database.transaction() as connection:
        numbers = untallied.claim(connection, MATCHES_PER_STEP)
        trouble = _tally(connection, numbers) if numbers else None
    if trouble:
        raise trouble
    return len(numbers)


def tally_selected(
    database: Database, selection: Selection, seconds: float, progress: Callable[[int], object] | None = None
) -> None:
    """Tally what is left of these matches ahead of its turn, for about so long at most."""
    until = monotonic() + seconds
    while monotonic() < until:
        with database.transaction() as connection:
            numbers = untallied.waiting(connection, selection, MATCHES_PER_STEP)
            if not numbers:
                return
            untallied.lock(connection, numbers)
            trouble = _tally(connection, numbers)
        if trouble:
            raise trouble
        if progress:
            progress(len(numbers))


def rebuild_tallies(database: Database, matches: Sequence[StoredMatch]) -> list[Fault]:
    """A match that the archive can't give keeps the tallies that it has."""
    with database.transaction() as connection:
        unread = out_of_reach(connection, (match.no for match in matches))
        faults = [unread[match.no].fault(match.match) for match in matches if match.no in unread]
        matches = [match for match in matches if match.no not in unread]
        numbers = [match.no for match in matches]
        untallied.lock(connection, numbers)
        TALLIES.delete(connection, numbers)
        return faults + _write(connection, matches, untallied.rows_of(connection, numbers), None)


def check_tallies(connection: Connection, matches: Sequence[StoredMatch]) -> Iterator[Fault]:
    """In a snapshot. A queued match may lack its latest tallies, and one set aside is left alone."""
    query = """
        SELECT match_no, match_no IN (
            SELECT match_no FROM work WHERE match_no = ANY(%(numbers)s::bigint[])
            UNION ALL SELECT match_no FROM untallied WHERE match_no = ANY(%(numbers)s::bigint[])
        )
        FROM progress WHERE match_no = ANY(%(numbers)s::bigint[]) AND error IS NULL
    """
    numbers = [match.no for match in matches]
    queued: dict[int, bool] = dict(connection.execute(query, {"numbers": numbers}).fetchall())
    stored = defaultdict(list)
    for row in sorted(TALLIES.read(connection, numbers)):
        stored[row[0]].append(row)
    for match in matches:
        if match.no in queued and (stored[match.no] or not queued[match.no]):
            fresh = _rows(
                connection, match, len(stored[match.no]) if queued[match.no] else None, resume=False
            )
            if isinstance(fresh, Fault):
                yield fresh
            elif fresh != stored[match.no]:
                message = "its rows in `tallies` differ from a fresh fold; `paipu rebuild` makes it anew"
                yield Fault("projection", message, match.match)


def _tally(connection: Connection, numbers: Sequence[int]) -> ArchiveTrouble | None:
    """A match that the archive can't give goes to the back of the queue. Gives why, if one did."""
    queued = untallied.rows_of(connection, numbers)
    if unread := out_of_reach(connection, queued):
        untallied.finish(connection, [row for no in unread for row in queued.pop(no)], [])
        untallied.queue(connection, list(unread))
    _write(connection, matches_numbered(connection, queued), queued, DEALS_PER_STEP)
    return next(iter(unread.values()), None)


def _write(
    connection: Connection, matches: Sequence[StoredMatch], queued: dict[int, list[int]], most: int | None
) -> list[Fault]:
    """Add the tallies that these matches lack, up to `most`. One that may lack more stays queued."""
    rows: list[Row] = []
    faults: dict[int, Fault] = {}
    # These are not tried, and count as failed.
    set_aside = set_aside_among(connection, (match.no for match in matches))
    for match in (match for match in matches if match.no not in set_aside):
        wanted = None if most is None else most - len(rows)
        found = [] if wanted == 0 else _rows(connection, match, wanted, resume=True)
        if isinstance(found, Fault):
            faults[match.no] = found
            continue
        rows += found
        if len(found) == wanted:
            queued.pop(match.no, None)
    TALLIES.insert(connection, rows)
    untallied.finish(connection, [row for ids in queued.values() for row in ids], [*faults, *set_aside])
    return list(faults.values())


def _rows(connection: Connection, match: StoredMatch, most: int | None, *, resume: bool) -> list[Row] | Fault:
    """A match that can't be tallied holds up no other."""
    try:
        return [(match.no, *tally) for tally in islice(fresh_tallies(connection, match, resume=resume), most)]
    except (psycopg.Error, ArchiveTrouble):
        raise
    except Exception as error:
        log.warning("can't tally a match: %r", error, extra={"match_no": match.no})
        return Fault("unreplayable", f"its choices can't be tallied: {error!r}", match.match)


def _step(worker: Worker) -> int:
    return tally_next(worker.database)


# One step at a time is ever due, so it takes one of a worker's processes at most.
JOB = Job("tally", _step, untallied.is_due, every_seconds=2, behind_scoring=True)
