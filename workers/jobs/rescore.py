"""Starting a re-scoring, and working through its lots. All of its state is in PostgreSQL."""

import logging
import secrets
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import msgspec

from events.games import GAME_NAMES
from events.model.overrides import games_taking
from events.store.database import Connection, Database
from events.store.decisions import lock_stream
from events.store.matches import matches_numbered
from events.store.rows import MatchRows, Row
from events.store.selection import Selection
from projections.ledger.book import Book, read_books
from projections.replay.stored import read_records, replay_of, start_of
from projections.rescoring.job import Job, Ready, Started, find_job, take_step
from projections.rescoring.planning import LeftAlone, Plan, Trials, plan_match
from workers.jobs import job as worker_job
from workers.jobs.score import score_queued

# Small, so that live play never waits long for a worker.
MATCHES_PER_LOT = 50

PLANS = MatchRows("job_plans", {"match_no": "int8", "job": "text", "plan": "bytea"})
CHANGES = MatchRows(
    "job_changes",
    {"match_no": "int8", "job": "text", "seq": "int4", "deal": "int4", "seat": "int2", "player": "text"}
    | {"before": "int8", "after": "int8", "due_before": "int8", "rules": "text[]"},
)
LEFT_ALONE = MatchRows(
    "job_left_alone", {"match_no": "int8", "job": "text", "seq": "int4", "reason": "text", "message": "text"}
)

log = logging.getLogger(__name__)


def start_job(database: Database, selection: Selection, options: Mapping[str, Any], key: str) -> Job:
    """Options narrow the selection to the game that has them. The period is that of units."""
    games = games_taking(options, [selection.game] if selection.game else GAME_NAMES)
    condition, values = replace(selection, since=None, until=None).where()
    # A match that begins in the period may have no unit yet, and will by the time its lot is taken.
    in_period = """(
        started_at >= %(since)s::timestamptz AND started_at < %(until)s::timestamptz OR EXISTS (
            SELECT FROM units
            WHERE match_no = no AND at >= %(since)s::timestamptz AND at < %(until)s::timestamptz
        )
    )"""
    query = f"""
        WITH lots AS (
            INSERT INTO job_lots (job, number, matches)
            SELECT %(job)s, place / %(size)s, array_agg(no) FROM (
                SELECT no, row_number() OVER (ORDER BY no) - 1 AS place FROM matches
                WHERE {condition} AND game = ANY(%(games)s)
                  AND {in_period if selection.since or selection.until else "true"}
            ) AS selected GROUP BY 2 RETURNING cardinality(matches) AS size
        )
        SELECT coalesce(sum(size), 0) FROM lots
    """
    job_id = secrets.token_hex(6)
    values |= {"job": job_id, "size": MATCHES_PER_LOT, "games": games}
    values |= {"since": selection.since or "-infinity", "until": selection.until or "infinity"}
    with database.transaction() as connection:
        [(total,)] = connection.execute(query, values)
        started = Started(
            key=key,
            rooms=None if selection.rooms is None else sorted(selection.rooms),
            game=games[0] if len(games) == 1 else selection.game,
            player=selection.player,
            since=selection.since,
            until=selection.until,
            matches=None if selection.matches is None else list(selection.matches),
            options=dict(options),
            total=total,
        )
        return take_step(connection, job_id, started)


def lots_due(connection: Connection, most: int) -> int:
    """A running job with no lot left still has to be marked ready."""
    query = """
        SELECT count(*) FROM (
            SELECT FROM jobs LEFT JOIN job_lots ON job = id WHERE status = 'running' LIMIT %s
        ) AS due
    """
    [(count,)] = connection.execute(query, [most])
    return int(count)


def rescore_next(database: Database, job_id: str | None = None) -> int:
    """Work on one lot, of this job or of any, and say how many matches it held."""
    # The lowest lot of each job is tried in turn, so that a small job doesn't wait for a big one.
    query = """
        DELETE FROM job_lots WHERE (job, number) = (
            SELECT id, number FROM (
                SELECT id FROM jobs WHERE status = 'running' AND id = coalesce(%s, id) ORDER BY random()
            ) AS running, LATERAL (
                SELECT number FROM job_lots WHERE job = id ORDER BY number LIMIT 1 FOR UPDATE SKIP LOCKED
            ) AS lot LIMIT 1
        ) RETURNING job, matches
    """
    with database.transaction() as connection:
        if lot := connection.execute(query, [job_id]).fetchone():
            # Only scored units are planned, so play that is still queued would be missing from the result.
            score_queued(database, lot[1])
            _try_lot(connection, find_job(connection, lot[0]), lot[1])
    _finish_jobs(database)
    return len(lot[1]) if lot else 0


def _try_lot(connection: Connection, job: Job, numbers: list[int]) -> None:
    # A match that is set aside is not even read: it may be one that kills its worker.
    query = "SELECT match_no, error FROM progress WHERE match_no = ANY(%s::bigint[]) AND error IS NOT NULL"
    aside: dict[int, str] = dict(connection.execute(query, [numbers]).fetchall())
    matches = matches_numbered(connection, (no for no in numbers if no not in aside))
    # The books first: the events read after them cover every unit in them.
    books = read_books(connection, matches)
    records = read_records(connection, {match.no: start_of(match) for match in matches})
    plans: list[Row] = []
    changes: list[Row] = []
    left_alone: list[Row] = [(no, job.id, 1, "error", f"it is set aside: {why}") for no, why in aside.items()]
    for no, book in books.items():
        plan = _plan_or_leave(book, records.pop(no), job)
        if plan.scorings:
            plans.append((no, job.id, msgspec.msgpack.encode(plan.scorings)))
        changes += _change_rows(job, book, plan)
        left_alone += [(no, job.id, left.seq, left.reason, str(left)) for left in plan.left_alone]
    for table, rows in (PLANS, plans), (CHANGES, changes), (LEFT_ALONE, left_alone):
        table.insert(connection, rows)


def _plan_or_leave(book: Book, record: list[bytes], job: Job) -> Plan:
    try:
        replay = replay_of(record, start_of(book.match))
        return plan_match(book, Trials(book, replay.started, replay.events), job.started)
    except LeftAlone as left:
        return Plan(left_alone=[left])
    except Exception as error:
        log.exception("a match can't be re-scored", extra={"match_no": book.match.no})
        return Plan(left_alone=[LeftAlone("error", ascii(error))])


def _change_rows(job: Job, book: Book, plan: Plan) -> list[Row]:
    rows: list[Row] = []
    for change in (change for scoring in plan.scorings for change in scoring.changes):
        unit = book.units[change.seq]
        for seat, player in enumerate(book.match.players):
            figures = unit.balance[seat], change.due[seat], unit.due[seat]
            if len(set(figures)) > 1:
                place = book.match.no, job.id, change.seq, unit.first.deal, seat
                rows.append((*place, player, *figures, plan.rules[change.seq]))
    return rows


def _finish_jobs(database: Database) -> None:
    finished = (
        "SELECT id FROM jobs WHERE status = 'running' AND NOT EXISTS (SELECT FROM job_lots WHERE job = id)"
    )
    figures = """
        SELECT count(DISTINCT match_no),
               (SELECT count(DISTINCT match_no) FROM job_left_alone WHERE job = %(job)s),
               coalesce(sum(greatest(after - before, 0)), 0), coalesce(sum(greatest(before - after, 0)), 0)
        FROM job_changes WHERE job = %(job)s
    """
    with database.connection() as connection:
        for (job_id,) in connection.execute(finished).fetchall():
            with connection.transaction():
                lock_stream(connection, f"job:{job_id}")
                if find_job(connection, job_id).status == "running":
                    [(changed, left, gained, lost)] = connection.execute(figures, {"job": job_id})
                    ready = Ready(changed=changed, left_alone=left, gained=int(gained), lost=int(lost))
                    take_step(connection, job_id, ready)


JOB = worker_job.Job(
    "rescore",
    lambda worker: rescore_next(worker.database),
    lambda connection: lots_due(connection, 64),
    behind_scoring=True,
)
