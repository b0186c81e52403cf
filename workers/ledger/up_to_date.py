"""Scoring what a decision covers before it is taken, and naming the play that can't be scored yet."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from time import monotonic

from events.languages import Sentence
from events.refusals import Conflict
from events.store.database import Connection, Database
from workers.ledger.scoring import BATCH, score_claimed
from workers.queue.work import SHARED_ATTEMPTS, Assignment

# Such a match is left to the workers: it might kill this process too.
KILLS_WORKERS = f"(attempts > {SHARED_ATTEMPTS})"


@dataclass(frozen=True, slots=True)
class HeldUp:
    """A match with stored play that is not scored: it waits on a gap, or is set aside."""

    no: int
    match: str
    missing_seq: int | None
    error: str | None
    # The earliest time known of it.
    began: datetime

    def why(self) -> Sentence:
        if self.error is not None:
            return Sentence(f"it is set aside: {self.error}", f"该对局已被搁置：{self.error}")
        return Sentence(
            f"it waits for seq {self.missing_seq}, and the play after that is not scored",
            f"该对局缺少 seq {self.missing_seq}，其后的内容尚未计分",
        )


def bring_up_to_date(database: Database, numbers: Iterable[int]) -> list[HeldUp]:
    """Score whatever is queued of these matches, ahead of its turn. The caller must not hold their locks."""
    listed = list(numbers)
    _score_queued(database, "match_no = ANY(%s::bigint[])", listed, None)
    with database.connection() as connection:
        return held_up(connection, listed)


def bring_room_up_to_date(
    database: Database, room: str, until: datetime, seconds: float | None = None
) -> list[HeldUp]:
    """The same for a room, newest first; only matches with play before `until` are named.

    It gives up with a Conflict after about `seconds`, keeping what it has scored.
    """
    _score_queued(database, "(SELECT room FROM matches WHERE no = match_no) = %s", room, seconds)
    condition = """
        no IN (
            SELECT match_no FROM summaries WHERE missing_seq IS NOT NULL
            UNION SELECT match_no FROM progress WHERE error IS NOT NULL
            UNION SELECT match_no FROM work
        ) AND room = %s
    """
    with database.connection() as connection:
        return [held for held in reversed(_held_up(connection, condition, [room])) if held.began < until]


def held_up(connection: Connection, numbers: Iterable[int]) -> list[HeldUp]:
    return _held_up(connection, "no = ANY(%s::bigint[])", [list(numbers)])


def _held_up(connection: Connection, condition: str, values: list[object]) -> list[HeldUp]:
    query = f"""
        SELECT no, match, missing_seq,
               coalesce(error, CASE WHEN {KILLS_WORKERS} THEN 'workers died while replaying it' END),
               least(matches.started_at, (SELECT min(at) FROM units WHERE match_no = no))
        FROM matches JOIN progress ON progress.match_no = no LEFT JOIN summaries ON summaries.match_no = no
        WHERE {condition} AND (missing_seq IS NOT NULL OR error IS NOT NULL OR {KILLS_WORKERS})
        ORDER BY no
    """
    return [HeldUp(*row) for row in connection.execute(query, values)]


def _score_queued(database: Database, condition: str, value: object, seconds: float | None) -> None:
    query = f"""
        SELECT match_no, array_agg(id) FROM work
        WHERE {condition} AND NOT (SELECT {KILLS_WORKERS} FROM progress WHERE match_no = work.match_no)
        GROUP BY match_no ORDER BY match_no DESC
    """
    began = monotonic()
    with database.connection() as connection:
        queued = connection.execute(query, [value]).fetchall()
    # From the newest, since the workers begin with the oldest.
    for start in range(0, len(queued), BATCH):
        if start and seconds is not None and monotonic() - began > seconds:
            left = len(queued) - start
            raise Conflict(
                Sentence(
                    f"{left:,} matches are stored but not scored yet; nothing was decided: try again soon",
                    f"还有 {left:,} 场对局已存储但尚未计分，因此未作任何处理；请稍后重试",
                ),
                unscored=left,
            )
        if claims := _still_queued(database, queued[start : start + BATCH]):
            score_claimed(database, claims)


def _still_queued(database: Database, queued: list[tuple[int, list[int]]]) -> list[Assignment]:
    query = "SELECT match_no, array_agg(id) FROM work WHERE id = ANY(%s::bigint[]) GROUP BY match_no"
    with database.connection() as connection:
        rows = connection.execute(query, [[work_id for _, ids in queued for work_id in ids]])
        return [Assignment(no, ids, 0) for no, ids in rows]
