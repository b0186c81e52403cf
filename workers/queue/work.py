"""The matches left to replay: claiming them, finishing them, and setting one aside."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from psycopg.errors import QueryCanceled

from events.refusals import Unavailable
from events.store.database import Connection, Database
from workers.queue import untallied
from workers.queue.unarchived import waiting_for_archive

# A claim only has to last until its worker takes the matches' locks.
CLAIM_SECONDS = 3
# A match whose workers died this often goes alone from then on, and at the last figure is set aside.
SHARED_ATTEMPTS = 2
MAX_ATTEMPTS = 8
# Work that comes closer together than this is taken as one batch.
GATHER_SECONDS = 0.25
# A live match has a work row for each request.
ROWS_PER_MATCH = 20


@dataclass(frozen=True, slots=True)
class Assignment:
    match_no: int
    # Read before the events were, so these rows are the only ones that the worker may delete.
    work_ids: list[int]
    attempts: int


# Attempts that the database's own trouble cut short, by match, and that it has not yet been told of.
_excused: WeakKeyDictionary[Database, Counter[int]] = WeakKeyDictionary()


@contextmanager
def claimed(database: Database, limit: int) -> Iterator[list[Assignment]]:
    """A batch to work on. If the database fails meanwhile, the attempt doesn't count against its matches."""
    _take_back_attempts(database)
    claims: list[Assignment] = []
    try:
        with database.transaction() as connection:
            # Kept before the commit, whose answer may be what is lost.
            claims = claim_work(connection, limit)
        yield claims
    except Unavailable as error:
        # One huge match may be what runs into a statement_timeout, so these still come to go alone.
        least = SHARED_ATTEMPTS if isinstance(error.__cause__, QueryCanceled) else 0
        _excused.setdefault(database, Counter()).update(c.match_no for c in claims if c.attempts > least)
        with suppress(Unavailable):
            _take_back_attempts(database)
        raise


def _take_back_attempts(database: Database) -> None:
    query = """
        UPDATE progress
        SET attempts = greatest(attempts - times, 0), claimed_until = now() + make_interval(secs => %(pause)s)
        FROM unnest(%(numbers)s::bigint[], %(times)s::integer[]) AS excused (no, times)
        WHERE match_no = no AND match_no = ANY(ARRAY(
            SELECT match_no FROM progress WHERE match_no = ANY(%(numbers)s::bigint[])
            FOR NO KEY UPDATE SKIP LOCKED
        )) RETURNING match_no
    """
    if excused := _excused.get(database):
        values = {"numbers": list(excused), "times": list(excused.values()), "pause": CLAIM_SECONDS}
        with database.connection() as connection:
            for (no,) in connection.execute(query, values):
                del excused[no]


def claim_work(connection: Connection, limit: int) -> list[Assignment]:
    """Take the matches that have waited longest and that no other worker holds.

    The attempt is counted in a commit of its own, so that it outlives a worker that the match kills.
    """
    query = """
        WITH head AS MATERIALIZED (
            SELECT id, match_no FROM queued_work AS work
            WHERE (SELECT claimed_until FROM progress WHERE match_no = work.match_no {}) < now()
            ORDER BY id LIMIT %(rows)s
        ), oldest AS (
            SELECT match_no, array_agg(id) AS ids, min(id) AS first FROM head GROUP BY match_no ORDER BY first
        ), free AS (
            SELECT match_no, ids, attempts, first FROM oldest, LATERAL (
                SELECT attempts FROM progress WHERE match_no = oldest.match_no AND claimed_until < now()
                FOR NO KEY UPDATE SKIP LOCKED
            ) AS locked LIMIT %(matches)s
        )
        SELECT is_full, match_no, ids, attempts + 1
        FROM (SELECT count(*) = %(rows)s AS is_full FROM head) AS looked LEFT JOIN free ON true ORDER BY first
    """
    take = """
        UPDATE progress SET attempts = attempts + 1, claimed_until = now() + make_interval(secs => %s)
        WHERE match_no = ANY(%s::bigint[])
    """
    with connection.transaction():
        # A match that is locked for long can fill the head with its rows. The second look passes over them,
        # at the price of locking every match that it meets.
        for lock in "", "FOR NO KEY UPDATE SKIP LOCKED":
            sizes = {"rows": limit * ROWS_PER_MATCH, "matches": limit}
            rows = connection.execute(query.format(lock), sizes).fetchall()
            claims = [Assignment(*row[1:]) for row in rows if row[1] is not None]
            if len(claims) == limit or not rows[0][0]:
                break
        if not claims:
            return []
        shared = [claim for claim in claims if claim.attempts <= SHARED_ATTEMPTS]
        claims = shared if claims[0] in shared else claims[:1]
        # A claim that a crash of PostgreSQL loses is simply made again.
        connection.execute("SET LOCAL synchronous_commit = off")
        connection.execute(take, [CLAIM_SECONDS, [claim.match_no for claim in claims]])
    return claims


def finish(connection: Connection, claims: Iterable[Assignment], scored_through: Mapping[int, int]) -> None:
    query = """
        UPDATE progress
        SET scored_through = done.through, attempts = 0, error = NULL, claimed_until = '-infinity',
            heard_at = CASE WHEN scored_through BETWEEN 1 AND done.through - 1 THEN now() ELSE heard_at END
        FROM unnest(%(numbers)s::bigint[], %(through)s::integer[]) AS done (no, through)
        WHERE match_no = done.no AND match_no = ANY(%(numbers)s::bigint[])
    """
    connection.execute(query, {"numbers": list(scored_through), "through": list(scored_through.values())})
    _delete_work(connection, claims)


def set_aside(connection: Connection, claim: Assignment, error: str) -> None:
    """Leave a match alone until it gets another event or is retried."""
    query = "UPDATE progress SET error = %s, attempts = 0, claimed_until = '-infinity' WHERE match_no = %s"
    connection.execute(query, [error.replace("\0", "").encode(errors="replace").decode(), claim.match_no])
    _delete_work(connection, [claim])


def postpone(connection: Connection, claims: Iterable[Assignment]) -> None:
    """Leave matches in the queue for a later try. This one doesn't count against them."""
    query = """
        UPDATE progress
        SET attempts = greatest(attempts - 1, 0), claimed_until = now() + make_interval(secs => %s)
        WHERE match_no = ANY(ARRAY(
            SELECT match_no FROM progress WHERE match_no = ANY(%s::bigint[]) ORDER BY 1 FOR NO KEY UPDATE
        ))
    """
    connection.execute(query, [CLAIM_SECONDS, [claim.match_no for claim in claims]])


def retry(connection: Connection, match_no: int) -> None:
    """Queue a match again, whether or not it was set aside."""
    query = """
        WITH cleared AS (UPDATE progress SET error = NULL WHERE match_no = %s RETURNING match_no)
        INSERT INTO work (match_no) SELECT match_no FROM cleared
    """
    with connection.transaction():
        untallied.queue_set_aside(connection, [match_no])
        connection.execute(query, [match_no])


def unclaimed_work(connection: Connection, most: int) -> int:
    """How many work rows a worker could take now, counted up to `most`."""
    query = """
        SELECT count(*) FROM (
            SELECT FROM queued_work AS work
            WHERE (SELECT claimed_until FROM progress WHERE match_no = work.match_no) < now()
            ORDER BY id LIMIT %s
        ) AS head
    """
    [(count,)] = connection.execute(query, [most])
    return int(count)


def is_overdue(connection: Connection, seconds: float) -> bool:
    """Whether the oldest work has waited this long."""
    query = "SELECT queued_at <= now() - make_interval(secs => %s) FROM queued_work ORDER BY id LIMIT 1"
    return connection.execute(query, [seconds]).fetchone() == (True,)


def work_left(connection: Connection, up_to: int) -> int:
    """How many of the work rows that `last_work` had seen are still there, and can be done now."""
    query = "SELECT count(*) FROM queued_work WHERE id <= %s AND match_no <> ALL(%s::bigint[])"
    [(count,)] = connection.execute(query, [up_to, waiting_for_archive(connection)])
    return int(count)


def last_work(connection: Connection) -> int:
    [(newest,)] = connection.execute("SELECT coalesce(max(id), 0) FROM queued_work")
    return int(newest)


def _delete_work(connection: Connection, claims: Iterable[Assignment]) -> None:
    ids = [work_id for claim in claims for work_id in claim.work_ids]
    connection.execute("DELETE FROM work WHERE id = ANY(%s::bigint[])", [ids])
