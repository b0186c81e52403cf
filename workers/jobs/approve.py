"""Approving, cancelling and reversing a re-scoring. Each is one transaction: it happens once or never."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

import msgspec

from events.refusals import Conflict
from events.store.database import Connection, Database
from events.store.decisions import lock_stream
from events.store.matches import lock_matches, matches_numbered
from projections.ledger import corrections
from projections.ledger.book import Book, read_books
from projections.ledger.decisions import Adjusted
from projections.ledger.posting import post_in_lots
from projections.rescoring.job import (
    Approved,
    Cancelled,
    Job,
    Reversed,
    Status,
    find_job,
    matches_done,
    take_step,
)
from projections.rescoring.planning import Scoring

MATCHES_PER_LOT = 500
_scorings = msgspec.msgpack.Decoder(list[Scoring]).decode


def approve(database: Database, job_id: str, key: str, rooms: Collection[str] | None = None) -> Job:
    with _held(database, job_id, rooms, "ready") as (connection, job):
        approved = take_step(connection, job_id, Approved(key=key))
        lots = (
            [(book, _planned(book, plan, job, key)) for book, plan in lot]
            for lot in _locked_books(connection, job)
        )
        post_in_lots(connection, lots)
        return approved


def reverse(database: Database, job_id: str, key: str, rooms: Collection[str] | None = None) -> Job:
    with _held(database, job_id, rooms, "approved") as (connection, job):
        reversed_job = take_step(connection, job_id, Reversed(key=key))
        lots = (
            [(book, corrections.reverse(book, job.stream, key)) for book, _ in lot]
            for lot in _locked_books(connection, job)
        )
        post_in_lots(connection, lots)
        return reversed_job


def cancel(database: Database, job_id: str, key: str, rooms: Collection[str] | None = None) -> Job:
    with _held(database, job_id, rooms, "running", "ready") as (connection, job):
        done = matches_done(connection, job)
        connection.execute("DELETE FROM job_lots WHERE job = %s", [job_id])
        return take_step(connection, job_id, Cancelled(key=key, done=done))


@contextmanager
def _held(
    database: Database, job_id: str, rooms: Collection[str] | None, *statuses: Status
) -> Iterator[tuple[Connection, Job]]:
    with database.transaction() as connection:
        lock_stream(connection, find_job(connection, job_id, rooms).stream)
        job = find_job(connection, job_id)
        if job.status not in statuses:
            raise Conflict(
                f"re-scoring {job_id} is {job.status}, not {' or '.join(statuses)}", state=job.status
            )
        yield connection, job


def _locked_books(connection: Connection, job: Job) -> Iterator[list[tuple[Book, bytes]]]:
    """The books that the job has plans for. Like every taker of these locks, it goes in order of number."""
    query = "SELECT match_no, plan FROM job_plans WHERE job = %s AND match_no > %s ORDER BY match_no LIMIT %s"
    after = 0
    plans: dict[int, bytes]
    while plans := dict(connection.execute(query, [job.id, after, MATCHES_PER_LOT], binary=True).fetchall()):
        lock_matches(connection, plans)
        books = read_books(connection, matches_numbered(connection, plans))
        yield [(books[no], plan) for no, plan in plans.items()]
        after = max(plans)


def _planned(book: Book, plan: bytes, job: Job, key: str) -> list[Adjusted]:
    decisions = []
    for scoring in _scorings(plan):
        for change, version in zip(scoring.changes, scoring.versions, strict=True):
            if book.units[change.seq].version != version:
                raise Conflict(
                    f"seq {change.seq} of match {book.match.match!r} has moved since the dry run; "
                    "nothing was posted: start a new re-scoring",
                    match=book.match.match,
                    seq=change.seq,
                )
        decisions.append(
            corrections.adjustment(book, job.stream, key, scoring.changes, options=scoring.options)
        )
    return decisions
