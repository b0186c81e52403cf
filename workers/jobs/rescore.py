"""A re-scoring's dry run: starting it, and working through its lots. All its state is in PostgreSQL."""

import logging
import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from events.languages import Sentence
from events.model.overrides import games_taking
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.decisions import lock_stream
from events.store.expired import hold_play
from events.store.matches import matches_numbered
from events.store.recording import record
from events.store.rows import MatchRows, Row
from events.store.selection import Selection
from projections.games.table import NO_POINTS
from projections.ledger.book import Book, read_books
from projections.ledger.prizes_otherwise import prizes_otherwise
from projections.replay.stored import read_records, replay_of, start_of
from projections.rescoring.planning import DryRun, dry_run
from projections.rescoring.rescoring import RESCORINGS, Ready, Rescoring, Started, Step, find_rescoring
from projections.rescoring.results import balance_moves, count_left_alone, net_change
from projections.rescoring.trials import EXPIRED, LeftAlone
from workers.jobs.job import Job
from workers.ledger.left_alone import list_as_left_alone
from workers.ledger.up_to_date import bring_up_to_date
from workers.queue.postponed import POSTPONED, postpone, resume

# Small, so that live play never waits long for a worker.
MATCHES_PER_LOT = 50

PLANS = MatchRows("job_plans", {"match_no": "int8", "job": "text", "plan": "bytea"})
CHANGES = MatchRows(
    "job_changes",
    {"match_no": "int8", "job": "text", "seq": "int4", "deal": "int4", "seat": "int2", "player": "text"}
    | {"before": "int8", "after": "int8", "due_before": "int8", "unposted": "int8", "rules": "text[]"},
)
SET_ASIDE = Sentence("it is set aside: {}", "对局已被搁置：{}")
FAILED = Sentence("{}", "重放出错：{}")

# A match that began earlier may have units in the period that are not scored yet, or are still to be played.
IN_PERIOD = """(
    EXISTS (
        SELECT FROM units WHERE match_no = no AND at >= %(since)s::timestamptz AND at < %(until)s::timestamptz
    ) OR started_at < %(until)s::timestamptz AND (
        started_at >= %(since)s::timestamptz
        OR no IN (SELECT match_no FROM work)
        OR started_at + interval '1 day' >= %(since)s::timestamptz AND (
            EXISTS (SELECT FROM summaries WHERE match_no = no AND (missing_seq IS NOT NULL OR NOT ended))
            OR EXISTS (SELECT FROM progress WHERE match_no = no AND error IS NOT NULL)
        )
    )
)"""

log = logging.getLogger(__name__)


def take_step(connection: Connection, rescoring_id: str, step: Started | Step) -> None:
    record(connection, f"job:{rescoring_id}", step)
    RESCORINGS.refresh(connection, f"job:{rescoring_id}")


def start(database: Database, selection: Selection, options: Mapping[str, Any], key: str) -> str:
    """Gives the re-scoring's id. Options narrow the selection to the game that has them."""
    games = games_taking(options, selection.game)
    condition, values = replace(selection, since=None, until=None).where()
    query = f"""
        WITH lots AS (
            INSERT INTO job_lots (job, number, matches)
            SELECT %(id)s, place / %(size)s, array_agg(no) FROM (
                SELECT no, row_number() OVER (ORDER BY no) - 1 AS place FROM matches
                WHERE {condition} AND game = ANY(%(games)s)
                  AND {IN_PERIOD if selection.since or selection.until else "true"}
            ) AS selected GROUP BY 2 RETURNING cardinality(matches) AS size
        )
        SELECT coalesce(sum(size), 0) FROM lots
    """
    rescoring_id = secrets.token_hex(6)
    values |= {"id": rescoring_id, "size": MATCHES_PER_LOT, "games": games}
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
        take_step(connection, rescoring_id, started)
    return rescoring_id


def lots_due(connection: Connection) -> int:
    """A running re-scoring with no lot left still has to be marked ready."""
    query = f"""
        SELECT count(*) FROM (
            SELECT FROM jobs LEFT JOIN job_lots ON job = id
            WHERE status = 'running' AND id NOT IN {POSTPONED} LIMIT 64
        ) AS due
    """
    [(count,)] = connection.execute(query)
    return int(count)


def rescore_next(database: Database, rescoring_id: str | None = None) -> int:
    """Work on one lot, of this re-scoring or of any, and say how many matches it held."""
    # The lowest lot of each is tried in turn, so that a small re-scoring doesn't wait for a big one.
    query = f"""
        DELETE FROM job_lots WHERE (job, number) = (
            SELECT id, number FROM (
                SELECT id FROM jobs
                WHERE status = 'running' AND coalesce(id = %s, id NOT IN {POSTPONED}) ORDER BY random()
            ) AS running, LATERAL (
                SELECT number FROM job_lots WHERE job = id ORDER BY number LIMIT 1 FOR UPDATE SKIP LOCKED
            ) AS lot LIMIT 1
        ) RETURNING job, matches
    """
    try:
        with database.transaction() as connection:
            if lot := connection.execute(query, [rescoring_id]).fetchone():
                aside = {held.no: held.error for held in bring_up_to_date(database, lot[1]) if held.error}
                _try_lot(connection, find_rescoring(connection, lot[0]), lot[1], aside)
                resume(connection, lot[0])
    except ArchiveTrouble as error:
        if rescoring_id or not lot:
            raise
        postpone(database, lot[0], error)
    _finish(database)
    return len(lot[1]) if lot else 0


def _try_lot(connection: Connection, rescoring: Rescoring, numbers: list[int], aside: dict[int, str]) -> None:
    expired = hold_play(connection, numbers)
    # A match that is set aside is not even read: it may be one that kills its worker.
    matches = matches_numbered(connection, set(numbers) - expired - aside.keys())
    # The books first: the events read after them cover every unit in them.
    books = read_books(connection, matches)
    records = read_records(connection, {match.no: start_of(match) for match in matches})
    plans: list[Row] = []
    changes: list[Row] = []
    left_alone = [(no, LeftAlone("error", SET_ASIDE.fill(error))) for no, error in aside.items()]
    left_alone += [(no, LeftAlone("expired", EXPIRED)) for no in expired]
    for no, book in books.items():
        run = _run_or_leave(book, records.pop(no), rescoring.started)
        if run.plan.scorings or run.plan.onward_from is not None:
            plans.append((no, rescoring.id, msgspec.msgpack.encode(run.plan)))
        changes += change_rows(rescoring.id, run, book)
        left_alone += [(no, left) for left in run.left_alone]
    PLANS.insert(connection, plans)
    CHANGES.insert(connection, changes)
    list_as_left_alone(connection, [(no, rescoring.id, left) for no, left in left_alone])


def _run_or_leave(book: Book, record: list[bytes], started: Started) -> DryRun:
    try:
        return dry_run(book, replay_of(record, start_of(book.match)), started)
    except LeftAlone as left:
        return DryRun(book, left_alone=[left])
    except Exception as error:
        log.exception("a match can't be re-scored", extra={"match_no": book.match.no})
        return DryRun(book, left_alone=[LeftAlone("error", FAILED.fill(ascii(error)))])


def change_rows(rescoring_id: str, run: DryRun, stored: Book) -> Iterator[Row]:
    for change in (change for scoring in run.plan.scorings for change in scoring.changes):
        unit, kept = run.book.units[change.seq], stored.units.get(change.seq)
        posted, due = (kept.balance, kept.due) if kept else (NO_POINTS, NO_POINTS)
        for seat, player in enumerate(stored.match.players):
            figures = unit.balance[seat], change.due[seat], due[seat]
            if len(set(figures)) > 1:
                place = stored.match.no, rescoring_id, change.seq, unit.first.deal, seat
                yield *place, player, *figures, unit.balance[seat] - posted[seat], run.rules[change.seq]


def _finish(database: Database) -> None:
    finished = (
        "SELECT id FROM jobs WHERE status = 'running' AND NOT EXISTS (SELECT FROM job_lots WHERE job = id)"
    )
    with database.connection() as connection:
        for (rescoring_id,) in connection.execute(finished).fetchall():
            with connection.transaction():
                lock_stream(connection, f"job:{rescoring_id}")
                if find_rescoring(connection, rescoring_id).status == "running":
                    take_step(connection, rescoring_id, _summed_up(connection, rescoring_id))


def _summed_up(connection: Connection, rescoring_id: str) -> Ready:
    changes = """
        SELECT count(DISTINCT match_no),
               coalesce(sum(greatest(after - before, 0)), 0), coalesce(sum(greatest(before - after, 0)), 0)
        FROM job_changes WHERE job = %s
    """
    [(changed, gained, lost)] = connection.execute(changes, [rescoring_id])
    left_alone, waiting = count_left_alone(connection, rescoring_id)
    return Ready(
        changed=changed,
        left_alone=left_alone,
        gained=int(gained),
        lost=int(lost),
        net=net_change(connection, rescoring_id),
        waiting=waiting,
        prizes=tuple(prizes_otherwise(connection, balance_moves(connection, rescoring_id))),
    )


JOB = Job("rescore", lambda worker: rescore_next(worker.database), lots_due, behind_scoring=True)
