"""Inferring a stored room's options. One runs at a time, and scores live play between its steps."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from time import monotonic

import msgspec

from events.model.limits import MAX_SEQ
from events.refusals import Unavailable
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.expired import expired_among
from events.store.lines import read_spans
from events.store.matches import StoredMatch, set_aside_among
from events.store.selection import Selection, pages_of
from projections.games.fitting import Record
from projections.replay.inference.records import record_of
from projections.replay.inference.room import infer_room
from workers.jobs.job import Job
from workers.ledger.scoring import score_next
from workers.queue.postponed import POSTPONED, postpone, resume

LEASE_SECONDS = 30
SECONDS_BETWEEN_PAUSES = 0.2
# An inference whose worker died this often has failed.
MOST_ATTEMPTS = 5
MATCHES_PER_READ = 50

_FREE = f"""
    status = 'running' AND leased_until < now() AND (
        id = %(id)s OR %(id)s::text IS NULL AND id NOT IN {POSTPONED}
        AND NOT EXISTS (SELECT FROM inferences WHERE status = 'running' AND leased_until >= now())
    )
"""

log = logging.getLogger(__name__)


def inferences_due(connection: Connection) -> int:
    [(due,)] = connection.execute(f"SELECT EXISTS (SELECT FROM inferences WHERE {_FREE})", {"id": None})
    return int(due)


def infer_next(database: Database, inference_id: str | None = None) -> bool:
    """Work out this inference, or the oldest, unless another process has it. True if there was one."""
    claim = f"""
        UPDATE inferences SET leased_until = now() + %(lease)s * interval '1 second', attempts = attempts + 1
        WHERE id = (SELECT id FROM inferences WHERE {_FREE} ORDER BY asked_at LIMIT 1 FOR UPDATE SKIP LOCKED)
        RETURNING id, attempts, room, game, since, until
    """
    with database.connection() as connection:
        row = connection.execute(claim, {"id": inference_id, "lease": LEASE_SECONDS}).fetchone()
    if row is None:
        return False
    claimed, attempts, room, game, since, until = row
    status, results, left_out = "failed", None, (0, 0)
    try:
        if attempts <= MOST_ATTEMPTS:
            results, left_out = _infer(database, claimed, Selection([room], game, since=since, until=until))
            status = "ready"
    except Unavailable as error:
        # The database's trouble doesn't count against the inference, and nor does the archive's.
        if isinstance(error, ArchiveTrouble) and not inference_id:
            postpone(database, claimed, error)
        release = "UPDATE inferences SET attempts = attempts - 1, leased_until = now() WHERE id = %s"
        with suppress(Unavailable), database.connection() as connection:
            connection.execute(release, [claimed])
        raise
    except Exception:
        log.exception("a room's options can't be inferred", extra={"inference": claimed})
    finish = """
        UPDATE inferences SET status = %s, results = %s, set_aside = %s, expired = %s
        WHERE id = %s AND status = 'running'
    """
    with database.connection() as connection:
        connection.execute(finish, [status, results, *left_out, claimed])
        resume(connection, claimed)
    return True


def _infer(database: Database, inference_id: str, selection: Selection) -> tuple[bytes, tuple[int, int]]:
    """The results, and how many matches were left out as set aside and as expired."""
    pause, set_aside, expired = _Pause(database, inference_id), 0, 0
    games: dict[str, list[StoredMatch]] = defaultdict(list)
    for page in pages_of(database, selection, 1000):
        with database.connection() as connection:
            aside = set_aside_among(connection, (match.no for match in page))
            gone = expired_among(connection, (match.no for match in page))
        set_aside += len(aside)
        expired += len(gone)
        for match in page:
            if match.no not in aside and match.no not in gone:
                games[match.game].append(match)
        pause()
    results = [infer_room(_StoredRecords(database, games[game]), pause) for game in sorted(games)]
    # A message may name a card of a deal that is still open.
    for finding in (
        finding for result in results for said in result.values() for finding in said["findings"]
    ):
        del finding["message"]
    return msgspec.json.encode(results), (set_aside, expired)


class _StoredRecords:
    """Reads the matches anew at each call, each only as far as it went the first time."""

    def __init__(self, database: Database, matches: list[StoredMatch]) -> None:
        self._database, self._matches = database, matches
        self._last: dict[int, int] = {}

    def __call__(self) -> Iterator[Record]:
        for start in range(0, len(self._matches), MATCHES_PER_READ):
            matches = self._matches[start : start + MATCHES_PER_READ]
            with self._database.connection() as connection:
                lines = read_spans(connection, {m.no: (1, self._last.get(m.no, MAX_SEQ)) for m in matches})
            for match in matches:
                started, events = record_of(lines[match.no])
                self._last[match.no] = len(events) + 1
                yield Record(msgspec.structs.replace(started, at=match.started_at), events)


class _Pause:
    """Now and then lets live play go first, and renews the lease."""

    def __init__(self, database: Database, inference_id: str) -> None:
        self._database, self._id = database, inference_id
        self._paused = self._renewed = monotonic()

    def __call__(self) -> None:
        if monotonic() - self._paused < SECONDS_BETWEEN_PAUSES:
            return
        score_next(self._database)
        self._paused = monotonic()
        if self._paused - self._renewed > LEASE_SECONDS / 6:
            renew = "UPDATE inferences SET leased_until = now() + %s * interval '1 second' WHERE id = %s"
            with self._database.connection() as connection:
                connection.execute(renew, [LEASE_SECONDS, self._id])
            self._renewed = self._paused


JOB = Job(
    "infer", lambda worker: infer_next(worker.database), inferences_due, every_seconds=1, behind_scoring=True
)
