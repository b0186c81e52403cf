"""A dispute, as a fold of its steps."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

import msgspec
from msgspec import Struct

from events.languages import Sentence
from events.refusals import Conflict, NotFound
from events.store.database import Connection
from events.store.decisions import Decision, read_streams
from events.store.rows import Row
from events.store.stream_tables import StreamTable
from projections.ledger.decisions import Figures

Status = Literal["open", "upheld", "rejected", "reversed"]
STATUSES: tuple[Status, ...] = ("open", "upheld", "rejected", "reversed")
STATUS_WORDS: dict[Status, Sentence] = {
    "open": Sentence("open", "待处理"),
    "upheld": Sentence("upheld", "已成立"),
    "rejected": Sentence("rejected", "已驳回"),
    "reversed": Sentence("reversed", "已撤销"),
}
FILTERS = ("match", "room", "player", "status", "ticket")


class Move(Struct, frozen=True):
    """What a step moves in one unit, by seat: the balance `before`, the `points`, and the `due` after."""

    seq: int
    before: Figures
    points: Figures
    due: Figures


class Opened(Decision, frozen=True, kw_only=True, tag="case_opened"):
    match: str
    room: str
    # None is the whole match.
    seq: int | None
    text: str
    player: str | None = None
    # True asks for the whole match to be voided.
    void: bool = False
    # What the audit said at the time.
    answer: dict[str, Any]
    # The opener's own id for the complaint.
    ticket: str | None = None
    # The collusion result that it was opened on, with its `text` by language.
    collusion: dict[str, Any] | None = None


class Reassigned(Decision, frozen=True, kw_only=True, tag="case_reassigned"):
    """Another player complains than was first recorded."""

    player: str | None


class Noted(Decision, frozen=True, kw_only=True, tag="case_noted"):
    text: str


class Previewed(Decision, frozen=True, kw_only=True, tag="case_previewed"):
    """A dry run. `version` is that of what it read: upholding is refused once that has moved."""

    version: int
    moves: tuple[Move, ...] = ()


class Upheld(Decision, frozen=True, kw_only=True, tag="case_upheld"):
    text: str | None = None
    moves: tuple[Move, ...] = ()
    # The audit's answer that it was decided on, if that had changed since the opening.
    answer: dict[str, Any] | None = None


class Rejected(Decision, frozen=True, kw_only=True, tag="case_rejected"):
    text: str | None = None
    answer: dict[str, Any] | None = None


class Reversed(Decision, frozen=True, kw_only=True, tag="case_reversed"):
    text: str | None = None
    moves: tuple[Move, ...] = ()


Step = Noted | Reassigned | Previewed | Upheld | Rejected | Reversed
STATUS_AFTER: dict[type[Decision], Status] = {Upheld: "upheld", Rejected: "rejected", Reversed: "reversed"}
_opening = msgspec.json.Decoder(Opened).decode
_step = msgspec.json.Decoder(Step).decode


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    opened: Opened
    steps: list[Step]

    @classmethod
    def folded(cls, stream: str, lines: list[bytes]) -> "Case":
        return cls(stream.partition(":")[2], _opening(lines[0]), list(map(_step, lines[1:])))

    @property
    def stream(self) -> str:
        return f"case:{self.id}"

    @property
    def status(self) -> Status:
        decided = [STATUS_AFTER[type(step)] for step in self.steps if type(step) in STATUS_AFTER]
        return decided[-1] if decided else "open"

    @property
    def player(self) -> str | None:
        later = (step.player for step in reversed(self.steps) if isinstance(step, Reassigned))
        return next(later, self.opened.player)

    @property
    def whole(self) -> bool:
        """Whether its outcome holds for the whole match."""
        return self.opened.void or self.opened.seq is None

    @property
    def answer(self) -> dict[str, Any]:
        """The latest one that was recorded."""
        decided = (step.answer for step in self.steps if isinstance(step, Upheld | Rejected) and step.answer)
        return next(decided, self.opened.answer)

    def must_be(self, status: Status) -> None:
        if self.status != status:
            words = Sentence("dispute {} is {}, not {}", "申诉 {} 的状态是“{}”，而这一步要求“{}”")
            message = words.fill(self.id, STATUS_WORDS[self.status], STATUS_WORDS[status])
            raise Conflict(message, state=self.status)

    def version_seen_by(self, key: str) -> int | None:
        """That of the key's latest dry run, else of anyone's, if there was one."""
        previews = [step for step in self.steps if isinstance(step, Previewed)]
        seen = [step for step in previews if step.key == key] or previews
        return seen[-1].version if seen else None

    def row(self) -> Row:
        opened = self.opened
        return self.id, opened.at, opened.match, opened.room, self.player, self.status, opened.ticket


CASES = StreamTable(
    "cases",
    ("id", "opened_at", "match", "room", "player", "status", "ticket"),
    "case",
    lambda stream, lines: Case.folded(stream, lines).row(),
)


def read_cases(connection: Connection, ids: Iterable[str]) -> list[Case]:
    streams = read_streams(connection, (f"case:{case_id}" for case_id in ids))
    return [Case.folded(stream, lines) for stream, lines in streams.items() if lines]


def find_case(connection: Connection, case_id: str, rooms: Collection[str] | None = None) -> Case:
    for case in read_cases(connection, [case_id] if case_id.isalnum() else []):
        if rooms is None or case.opened.room in rooms:
            return case
    raise NotFound(Sentence("there is no dispute {!r}", "没有申诉 {!r}").fill(case_id))


def list_cases(
    connection: Connection,
    equal: dict[str, str | None],
    rooms: Collection[str] | None,
    before: tuple[datetime, str] | None,
    limit: int | None,
) -> list[Case]:
    """Newest first. `equal` holds any of FILTERS."""
    conditions = [f"{name} = %({name})s" for name in FILTERS if equal.get(name)]
    if rooms is not None:
        conditions.append("room = ANY(%(rooms)s)")
    if before:
        conditions.append("(opened_at, id) < (%(at)s, %(id)s)")
    query = f"""
        SELECT id FROM cases WHERE {" AND ".join(conditions) or "true"}
        ORDER BY opened_at DESC, id DESC LIMIT %(limit)s
    """
    at, case_id = before or (None, None)
    values = {**equal, "rooms": [*(rooms or ())], "at": at, "id": case_id, "limit": limit}
    return read_cases(connection, [found for (found,) in connection.execute(query, values)])
