"""An expiry, as a fold of its steps. The matches that it drops are named in streams of their own."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import msgspec
from msgspec import Struct

from events.languages import OR, Sentence
from events.refusals import Conflict, NotFound
from events.store.database import Connection
from events.store.decisions import Decision, read_streams
from events.store.rows import Row
from events.store.stream_tables import StreamTable

Status = Literal["running", "ready", "dropping", "finished", "cancelled"]
STATUS_WORDS: dict[Status, Sentence] = {
    "running": Sentence("running", "试算中"),
    "ready": Sentence("ready", "待批准"),
    "dropping": Sentence("dropping", "清除中"),
    "finished": Sentence("finished", "已完成"),
    "cancelled": Sentence("cancelled", "已取消"),
}


class Outcome(Struct, frozen=True):
    """What an expiry would drop, or has dropped."""

    matches: int
    events: int
    # How many matches stay, by reason.
    kept: dict[str, int]
    # The archive's files that go.
    files: int
    # How many of `matches` lie in a file that stays.
    lingering: int
    # Files that hold only expired matches, and stay: those from before a restore, and any others.
    inherited_files: int
    undeleted_files: int


class Started(Decision, frozen=True, kw_only=True, tag="expiry_started"):
    before: datetime
    rooms: list[str] | None = None
    # Whether files that were written before a restore may go too.
    delete_inherited: bool = False


class Ready(Decision, frozen=True, kw_only=True, tag="expiry_ready"):
    outcome: Outcome


class Approved(Decision, frozen=True, kw_only=True, tag="expiry_approved"):
    pass


class Finished(Decision, frozen=True, kw_only=True, tag="expiry_finished"):
    outcome: Outcome


class Cancelled(Decision, frozen=True, kw_only=True, tag="expiry_cancelled"):
    # What it had dropped by then, if it was approved.
    outcome: Outcome | None = None


Step = Ready | Approved | Finished | Cancelled
STATUS_AFTER: dict[type[Decision], Status] = {
    Ready: "ready",
    Approved: "dropping",
    Finished: "finished",
    Cancelled: "cancelled",
}
_start = msgspec.json.Decoder(Started).decode
_step = msgspec.json.Decoder(Step).decode


@dataclass(frozen=True, slots=True)
class Expiry:
    id: str
    started: Started
    steps: list[Step]

    @classmethod
    def folded(cls, stream: str, lines: list[bytes]) -> "Expiry":
        return cls(stream.partition(":")[2], _start(lines[0]), list(map(_step, lines[1:])))

    @property
    def status(self) -> Status:
        return STATUS_AFTER[type(self.steps[-1])] if self.steps else "running"

    @property
    def dry_run(self) -> Outcome | None:
        return next((step.outcome for step in self.steps if isinstance(step, Ready)), None)

    @property
    def result(self) -> Outcome | None:
        return next((step.outcome for step in self.steps if isinstance(step, Finished | Cancelled)), None)

    @property
    def approved_by(self) -> str | None:
        return next((step.key for step in self.steps if isinstance(step, Approved)), None)

    def must_be(self, *statuses: Status) -> None:
        if self.status not in statuses:
            words = Sentence("expiry {} is {}, not {}", "到期清除 {} 的状态是“{}”，而这一步要求“{}”")
            wanted = OR.joined(STATUS_WORDS[status] for status in statuses)
            raise Conflict(words.fill(self.id, STATUS_WORDS[self.status], wanted), state=self.status)

    def row(self) -> Row:
        return self.id, self.started.at, self.started.rooms, self.status


EXPIRIES = StreamTable(
    "expiries",
    ("id", "started_at", "rooms", "status"),
    "expiry",
    lambda stream, lines: Expiry.folded(stream, lines).row(),
)


def expiry_stream(expiry_id: str) -> str:
    return f"expiry:{expiry_id}"


def find_expiry(connection: Connection, expiry_id: str, rooms: Collection[str] | None = None) -> Expiry:
    """A key that is limited to `rooms` sees only the expiries that keep within them."""
    for expiry in _read(connection, [expiry_id] if expiry_id.isalnum() else []):
        if rooms is None or (expiry.started.rooms is not None and set(expiry.started.rooms) <= set(rooms)):
            return expiry
    raise NotFound(Sentence("there is no expiry {!r}", "没有到期清除 {!r}").fill(expiry_id))


def latest_expiries(
    connection: Connection, rooms: Collection[str] | None, before: tuple[datetime, str] | None, limit: int
) -> list[Expiry]:
    query = """
        SELECT id FROM expiries
        WHERE (%s::text[] IS NULL OR rooms <@ %s) AND (started_at, id) < (%s, %s)
        ORDER BY started_at DESC, id DESC LIMIT %s
    """
    within, position = None if rooms is None else [*rooms], before or (datetime.max.replace(tzinfo=UTC), "")
    return _read(
        connection, [one for (one,) in connection.execute(query, [within, within, *position, limit])]
    )


def _read(connection: Connection, ids: Iterable[str]) -> list[Expiry]:
    streams = read_streams(connection, map(expiry_stream, ids))
    return [Expiry.folded(stream, lines) for stream, lines in streams.items() if lines]
