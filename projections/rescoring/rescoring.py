"""A re-scoring, as a fold of its steps. Its stream and tables are stored under the name `job`."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import msgspec

from events.languages import OR, Sentence
from events.refusals import Conflict, NotFound
from events.store.database import Connection
from events.store.decisions import Decision, read_streams
from events.store.rows import Row
from events.store.stream_tables import StreamTable

Status = Literal["running", "ready", "approved", "cancelled", "reversed"]
STATUS_WORDS: dict[Status, Sentence] = {
    "running": Sentence("running", "计算中"),
    "ready": Sentence("ready", "待批准"),
    "approved": Sentence("approved", "已入账"),
    "cancelled": Sentence("cancelled", "已取消"),
    "reversed": Sentence("reversed", "已撤销"),
}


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

    def covers(self, at: datetime) -> bool:
        """Whether a unit of this time is in the period."""
        return (self.since is None or self.since <= at) and (self.until is None or at < self.until)


class Ready(Decision, frozen=True, kw_only=True, tag="job_ready"):
    """The dry run is over. `gained` and `lost` sum, deal by deal, what players would get and give back."""

    changed: int
    left_alone: int
    gained: int
    lost: int
    # How far balances would rise and fall: each player's deals are set against one another first.
    net: tuple[int, int] | None = None
    # How many of the matches left alone wait on a gap.
    waiting: int = 0
    # The prizes of closed statements that would have gone otherwise.
    prizes: tuple[dict[str, Any], ...] = ()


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
class Rescoring:
    id: str
    started: Started
    steps: list[Step]

    @classmethod
    def folded(cls, stream: str, lines: list[bytes]) -> "Rescoring":
        return cls(stream.partition(":")[2], _start(lines[0]), list(map(_step, lines[1:])))

    @property
    def stream(self) -> str:
        return f"job:{self.id}"

    @property
    def status(self) -> Status:
        return STATUS_AFTER[type(self.steps[-1])] if self.steps else "running"

    @property
    def ready(self) -> Ready | None:
        return next((step for step in self.steps if isinstance(step, Ready)), None)

    def must_be(self, *statuses: Status) -> None:
        if self.status not in statuses:
            words = Sentence("re-scoring {} is {}, not {}", "重算 {} 的状态是“{}”，而这一步要求“{}”")
            wanted = OR.joined(STATUS_WORDS[status] for status in statuses)
            raise Conflict(words.fill(self.id, STATUS_WORDS[self.status], wanted), state=self.status)

    def row(self) -> Row:
        return self.id, self.started.at, self.started.rooms, self.status


RESCORINGS = StreamTable(
    "jobs",
    ("id", "started_at", "rooms", "status"),
    "job",
    lambda stream, lines: Rescoring.folded(stream, lines).row(),
)


def read_rescorings(connection: Connection, ids: Iterable[str]) -> list[Rescoring]:
    streams = read_streams(connection, (f"job:{rescoring_id}" for rescoring_id in ids))
    return [Rescoring.folded(stream, lines) for stream, lines in streams.items() if lines]


def find_rescoring(
    connection: Connection, rescoring_id: str, rooms: Collection[str] | None = None
) -> Rescoring:
    """A key that is limited to `rooms` sees only the re-scorings that keep within them."""
    for rescoring in read_rescorings(connection, [rescoring_id] if rescoring_id.isalnum() else []):
        if rooms is None or (
            rescoring.started.rooms is not None and set(rescoring.started.rooms) <= set(rooms)
        ):
            return rescoring
    raise NotFound(Sentence("there is no re-scoring {!r}", "没有重算 {!r}").fill(rescoring_id))


def finished_rescoring(
    connection: Connection, rescoring_id: str, rooms: Collection[str] | None = None
) -> Rescoring:
    """One whose dry run came to its end: part of a result would pass for the whole."""
    rescoring = find_rescoring(connection, rescoring_id, rooms)
    if rescoring.ready is None:
        words = Sentence("re-scoring {} is {}, and has no result", "重算 {} 的状态是“{}”，没有试算结果")
        raise Conflict(words.fill(rescoring_id, STATUS_WORDS[rescoring.status]), state=rescoring.status)
    return rescoring


def list_rescorings(
    connection: Connection, rooms: Collection[str] | None, before: tuple[datetime, str] | None, limit: int
) -> list[Rescoring]:
    """Newest first."""
    query = """
        SELECT id FROM jobs
        WHERE (%(rooms)s::text[] IS NULL OR rooms <@ %(rooms)s) AND (started_at, id) < (%(at)s, %(id)s)
        ORDER BY started_at DESC, id DESC LIMIT %(limit)s
    """
    at, rescoring_id = before or (datetime.max.replace(tzinfo=UTC), "")
    values = {"rooms": None if rooms is None else [*rooms], "at": at, "id": rescoring_id, "limit": limit}
    return read_rescorings(connection, [found for (found,) in connection.execute(query, values)])


def matches_done(connection: Connection, rescoring: Rescoring) -> int:
    if rescoring.steps and isinstance(rescoring.steps[-1], Cancelled):
        return rescoring.steps[-1].done
    query = "SELECT coalesce(sum(cardinality(matches)), 0) FROM job_lots WHERE job = %s"
    [(left,)] = connection.execute(query, [rescoring.id])
    return rescoring.started.total - int(left)
