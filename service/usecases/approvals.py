"""Deciding a re-scoring: approving, cancelling and reversing it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from events.languages import Sentence
from events.refusals import Conflict
from events.store.database import Connection
from events.store.decisions import lock_stream
from projections.rescoring.postings import Direction, posting_of
from projections.rescoring.rescoring import Cancelled, Rescoring, Status, find_rescoring, matches_done
from projections.rescoring.results import net_reversal
from service.usecases.caller import Caller
from service.usecases.rescores import PAUSE_SECONDS, Progress, Shown, read_rescoring
from workers.jobs import approve as approving
from workers.jobs import rescore

# How long whoever waits for a large posting leaves it to the workers before taking it.
WORKERS_TURN_SECONDS = 2.0
BEING_POSTED = Sentence("re-scoring {} is being posted", "重算 {} 正在入账")


def cancel(caller: Caller, rescoring_id: str) -> Shown:
    with _held(caller, rescoring_id, "running", "ready") as (connection, rescoring, under_way):
        if under_way:
            raise Conflict(BEING_POSTED.fill(rescoring_id), state=rescoring.status)
        done = matches_done(connection, rescoring)
        for table in "job_lots", "job_postings":
            connection.execute(f"DELETE FROM {table} WHERE job = %s", [rescoring_id])
        rescore.take_step(connection, rescoring_id, Cancelled(key=caller.key.id, done=done))
    caller.wake("seal")
    return read_rescoring(caller, rescoring_id)


def approve(
    caller: Caller, rescoring_id: str, *, wait: bool = True, progress: Progress | None = None
) -> Shown:
    """Post the dry run's adjustments. Without `wait` the workers do, and `posting` says how far they are."""
    return _post(caller, rescoring_id, "approve", wait, progress)


def reverse(
    caller: Caller, rescoring_id: str, *, wait: bool = True, progress: Progress | None = None
) -> Shown:
    """Take back all that it posted, in the same way."""
    return _post(caller, rescoring_id, "reverse", wait, progress)


def preview_reversal(caller: Caller, rescoring_id: str) -> dict[str, int]:
    """How far a reversal would raise and lower balances as they stand now."""
    with caller.database.connection() as connection:
        find_rescoring(connection, rescoring_id, caller.key.rooms).must_be("approved")
    approving.bring_plans_up_to_date(caller.database, rescoring_id)
    with caller.database.connection() as connection:
        return dict(zip(("rise", "fall"), net_reversal(connection, rescoring_id), strict=True))


def _post(caller: Caller, rescoring_id: str, step: Direction, wait: bool, progress: Progress | None) -> Shown:
    query = """
        INSERT INTO job_postings (job, step, key, total)
        SELECT %(id)s, %(step)s, %(key)s, count(*) FROM job_plans WHERE job = %(id)s
        ON CONFLICT (job) DO UPDATE SET step = excluded.step, key = excluded.key, done = 0, refusal = NULL
    """
    status: Status = "ready" if step == "approve" else "approved"
    with _held(caller, rescoring_id, status) as (connection, _, under_way):
        if not under_way:
            connection.execute(query, {"id": rescoring_id, "step": step, "key": caller.key.id})
    if not wait:
        shown = read_rescoring(caller, rescoring_id)
        caller.wake("approve")
        return shown
    _see_posted(caller, rescoring_id, step, progress)
    if under_way:
        # The earlier request's success is not this one's.
        with caller.database.connection() as connection:
            find_rescoring(connection, rescoring_id).must_be(status)
    caller.wake("seal")
    return read_rescoring(caller, rescoring_id)


def _see_posted(caller: Caller, rescoring_id: str, step: Direction, progress: Progress | None) -> None:
    """Post one lot here and now. More are for a worker, unless none takes them."""
    workers_until = None
    while True:
        with caller.database.connection() as connection:
            posting = posting_of(connection, rescoring_id)
        if posting is None or posting.step != step:
            return
        if posting.refusal:
            raise posting.refusal
        if progress:
            progress(posting.done, posting.total)
        if workers_until is None and posting.total > approving.MATCHES_PER_LOT:
            workers_until = time.monotonic() + WORKERS_TURN_SECONDS
            caller.wake("approve")
        if time.monotonic() < (workers_until or 0) or not approving.post_next(caller.database, rescoring_id):
            time.sleep(PAUSE_SECONDS)


@contextmanager
def _held(
    caller: Caller, rescoring_id: str, *statuses: Status
) -> Iterator[tuple[Connection, Rescoring, bool]]:
    """A re-scoring in one of these statuses, and whether it is being posted."""
    with caller.database.transaction() as connection:
        stream = find_rescoring(connection, rescoring_id, caller.key.rooms).stream
        # Requests queue here, since a posting holds the stream itself for as long as it runs.
        lock_stream(connection, f"asking:{rescoring_id}")
        posting = posting_of(connection, rescoring_id)
        under_way = posting is not None and posting.refusal is None
        if not under_way:
            lock_stream(connection, stream)
        rescoring = find_rescoring(connection, rescoring_id)
        rescoring.must_be(*statuses)
        yield connection, rescoring, under_way
