"""A re-scoring, as a fold of its steps."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec

from events.refusals import Conflict, NotFound
from events.store.database import Connection
from events.store.decisions import Decision, read_streams, record
from events.store.rows import Row
from events.store.stream_tables import StreamTable

Status = Literal["running", "ready", "approved", "cancelled", "reversed"]


class Started(Decision, frozen=True, kw_only=True, tag="job_started"):
    rooms: list[str] | None = None
    game: str | None = None
    player: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    matches: list[str] | None = None
    options: dict[str, Any] = msgspec.field(default_factory=dict)
    # How many matches that selected.
    total: int


class Ready(Decision, frozen=True, kw_only=True, tag="job_ready"):
    """The dry run is over. `gained` and `lost` sum what players would get and give back."""

    changed: int
    left_alone: int
    gained: int
    lost: int


class Approved(Decision, frozen=True, kw_only=True, tag="job_approved"):
    pass


class Cancelled(Decision, frozen=True, kw_only=True, tag="job_cancelled"):
    # How many matches had been replayed by then.
    done: int


class Reversed(Decision, frozen=True, kw_only=True, tag="job_reversed"):
    pass


Step = Ready | Approved | Cancelled | Reversed
STATUS_AFTER: dict[type[Decision], Status] = {
    Ready: "ready",
    Approved: "approved",
    Cancelled: "cancelled",
    Reversed: "reversed",
}
_start = msgspec.json.Decoder(Started).decode
_step = msgspec.json.Decoder(Step).decode


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    started: Started
    steps: list[Step]

    @classmethod
    def folded(cls, stream: str, lines: list[bytes]) -> "Job":
        return cls(stream.partition(":")[2], _start(lines[0]), list(map(_step, lines[1:])))

    @property
    def stream(self) -> str:
        return f"job:{self.id}"

    @property
    def status(self) -> Status:
        return STATUS_AFTER[type(self.steps[-1])] if self.steps else "running"

    def row(self) -> Row:
        return self.id, self.started.at, self.started.rooms, self.status


JOBS = StreamTable(
    "jobs",
    ("id", "started_at", "rooms", "status"),
    "job",
    lambda stream, lines: Job.folded(stream, lines).row(),
)


def take_step(connection: Connection, job_id: str, step: Started | Step) -> Job:
    record(connection, f"job:{job_id}", step)
    JOBS.refresh(connection, f"job:{job_id}")
    return find_job(connection, job_id)


def read_jobs(connection: Connection, ids: Iterable[str]) -> list[Job]:
    streams = read_streams(connection, (f"job:{job_id}" for job_id in ids))
    return [Job.folded(stream, lines) for stream, lines in streams.items() if lines]


def find_job(connection: Connection, job_id: str, rooms: Collection[str] | None = None) -> Job:
    """A key that is limited to `rooms` sees only the jobs that keep within them."""
    for job in read_jobs(connection, [job_id] if job_id.isalnum() else []):
        if rooms is None or (job.started.rooms is not None and set(job.started.rooms) <= set(rooms)):
            return job
    raise NotFound(f"there is no re-scoring {job_id!r}")


def finished_job(connection: Connection, job_id: str, rooms: Collection[str] | None = None) -> Job:
    """A job whose dry run came to its end: part of a result would pass for the whole."""
    job = find_job(connection, job_id, rooms)
    if not any(isinstance(step, Ready) for step in job.steps):
        raise Conflict(f"re-scoring {job_id} is {job.status}, and has no result", state=job.status)
    return job


def list_jobs(
    connection: Connection, rooms: Collection[str] | None, before: tuple[datetime, str] | None, limit: int
) -> list[Job]:
    """Newest first."""
    query = """
        SELECT id FROM jobs
        WHERE (%(rooms)s::text[] IS NULL OR rooms <@ %(rooms)s) AND (started_at, id) < (%(at)s, %(id)s)
        ORDER BY started_at DESC, id DESC LIMIT %(limit)s
    """
    at, job_id = before or (datetime.max.replace(tzinfo=UTC), "")
    values = {"rooms": None if rooms is None else [*rooms], "at": at, "id": job_id, "limit": limit}
    return read_jobs(connection, [found for (found,) in connection.execute(query, values)])


def matches_done(connection: Connection, job: Job) -> int:
    if job.steps and isinstance(job.steps[-1], Cancelled):
        return job.steps[-1].done
    query = "SELECT coalesce(sum(cardinality(matches)), 0) FROM job_lots WHERE job = %s"
    [(left,)] = connection.execute(query, [job.id])
    return job.started.total - int(left)


def describe(connection: Connection, job: Job) -> dict[str, Any]:
    """The job as the API and the command show it."""
    start, done = job.started, matches_done(connection, job)
    elapsed = (datetime.now(UTC) - start.at).total_seconds()
    running = job.status == "running"
    ready = next((step for step in job.steps if isinstance(step, Ready)), None)
    names = ("rooms", "game", "player", "since", "until", "matches")
    every: list[Decision] = [start, *job.steps]
    return {
        "id": job.id,
        "status": job.status,
        "selection": {name: getattr(start, name) for name in names if getattr(start, name) is not None},
        "options": start.options,
        "total": start.total,
        "done": done,
        "seconds_left": round(elapsed * (start.total - done) / done, 1) if running and done else None,
        "result": ready
        and {name: getattr(ready, name) for name in ("changed", "left_alone", "gained", "lost")},
        "steps": [{"step": type(step).__name__.lower(), "at": step.at, "key": step.key} for step in every],
    }
