"""Posting a re-scoring's approval or reversal. It is one transaction, made anew after a crash."""

import logging
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from events.languages import Sentence
from events.refusals import Conflict, Unavailable
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database
from events.store.decisions import try_lock_stream
from events.store.matches import lock_matches, matches_numbered
from projections.ledger import corrections
from projections.ledger.book import Book, read_books
from projections.ledger.decisions import Adjusted, Onward, Scored
from projections.replay.stored import read_records, replay_of, start_of
from projections.rescoring.planning import Plan, Scoring, read_plan, score_anew
from projections.rescoring.postings import Posting, posting_of, refusal_as_json
from projections.rescoring.rescoring import Approved, Rescoring, Reversed, find_rescoring
from projections.rescoring.trials import LeftAlone, Trials
from workers.jobs.job import Job, Worker
from workers.jobs.rescore import CHANGES, change_rows, take_step
from workers.ledger.posting import post_in_lots
from workers.ledger.scoring import score_next
from workers.ledger.up_to_date import bring_up_to_date
from workers.queue.postponed import POSTPONED, postpone, resume

MATCHES_PER_LOT = 200

MOVED = Sentence(
    "seq {} of match {!r} has moved since the dry run; nothing was posted: start a new re-scoring",
    "试算之后，对局 {1!r} 第 {0} 步的账目已有变动，因此没有入账。请重新试算",
)
HELD_UP = Sentence("match {!r} can't be brought up to date: {}", "对局 {!r} 无法计分：{}")
FAILED = Sentence("posting failed, and nothing was posted: {}", "入账出错，没有改动任何分数：{}")

Decisions = list[Scored | Adjusted]

log = logging.getLogger(__name__)


def post_next(
    database: Database, rescoring_id: str, between_lots: Callable[[], object] | None = None
) -> bool:
    """Post or refuse what was asked of this re-scoring. False if nothing was, or another process has it."""
    with database.connection() as connection:
        posting = posting_of(connection, rescoring_id)
        if posting is None or posting.refusal or not _try_lock(connection, rescoring_id):
            return False
    try:
        bring_plans_up_to_date(database, rescoring_id)
        return _post(database, rescoring_id, between_lots)
    except Unavailable:
        raise
    except Conflict as conflict:
        refusal = conflict
    except Exception as error:
        log.exception("a re-scoring can't be posted")
        refusal = Conflict(FAILED.fill(ascii(error)))
    query = "UPDATE job_postings SET done = 0, refusal = %s WHERE job = %s AND step = %s"
    with database.connection() as connection:
        connection.execute(query, [refusal_as_json(refusal), rescoring_id, posting.step])
    return True


def bring_plans_up_to_date(database: Database, rescoring_id: str) -> None:
    """Score what is stored of the matches that a re-scoring moves. Refuses if one of them is set aside."""
    query = """
        SELECT match_no FROM job_plans JOIN progress USING (match_no)
        WHERE job = %s AND (error IS NOT NULL OR match_no IN (SELECT match_no FROM work)) ORDER BY 1
    """
    with database.connection() as connection:
        behind = [no for (no,) in connection.execute(query, [rescoring_id])]
    for held in bring_up_to_date(database, behind):
        if held.error:
            raise Conflict(HELD_UP.fill(held.match, held.why()), match=held.match)


def _post(database: Database, rescoring_id: str, between_lots: Callable[[], object] | None) -> bool:
    with database.long_transaction() as connection:
        posting = posting_of(connection, rescoring_id) if _try_lock(connection, rescoring_id) else None
        if posting is None or posting.refusal:
            return False
        rescoring = find_rescoring(connection, rescoring_id)

        def lots() -> Iterator[list[tuple[Book, Decisions]]]:
            done = 0
            for lot in _locked_books(connection, rescoring):
                yield [(book, _decide(connection, book, plan, rescoring, posting)) for book, plan in lot]
                done += len(lot)
                if done < posting.total:
                    with database.connection() as other:
                        other.execute(
                            "UPDATE job_postings SET done = %s WHERE job = %s", [done, rescoring_id]
                        )
                    if between_lots:
                        between_lots()

        step = Approved if posting.step == "approve" else Reversed
        take_step(connection, rescoring_id, step(key=posting.key))
        post_in_lots(connection, lots())
        connection.execute("DELETE FROM job_postings WHERE job = %s", [rescoring_id])
        resume(connection, rescoring_id)
    return True


def _try_lock(connection: Connection, rescoring_id: str) -> bool:
    """Not the stream's own lock, which a rebuild takes too. Outside a transaction this only looks."""
    return try_lock_stream(connection, f"posting:{rescoring_id}")


def _locked_books(connection: Connection, rescoring: Rescoring) -> Iterator[list[tuple[Book, Plan]]]:
    """Like every taker of these locks it goes in order of number, so the matches still in play come last."""
    query = "SELECT match_no, plan FROM job_plans WHERE job = %s AND match_no > %s ORDER BY match_no LIMIT %s"
    after = 0
    plans: dict[int, bytes]
    while plans := dict(
        connection.execute(query, [rescoring.id, after, MATCHES_PER_LOT], binary=True).fetchall()
    ):
        lock_matches(connection, plans)
        books = read_books(connection, matches_numbered(connection, plans))
        yield [(books[no], read_plan(plan, rescoring.started)) for no, plan in plans.items()]
        after = max(plans)


def _decide(
    connection: Connection, book: Book, plan: Plan, rescoring: Rescoring, posting: Posting
) -> Decisions:
    if posting.step == "reverse":
        return [*corrections.reverse(book, rescoring.stream, posting.key)]
    missed = plan.missed and replace(plan.missed, through=book.through)
    whole, started = corrections.with_missed(book, missed), rescoring.started
    for scoring in plan.scorings:
        for change, version in zip(scoring.changes, scoring.versions, strict=True):
            if whole.units[change.seq].version != version:
                raise _moved(book, change.seq)
    if book.voided_by:
        raise _moved(book, 1)
    scorings = [*plan.scorings, *_later_deals(connection, whole, plan, rescoring)]
    adjusted = [
        corrections.adjustment(book, rescoring.stream, posting.key, scoring.changes, options=scoring.options)
        for scoring in scorings
    ]
    if plan.onward_from is not None:
        last = adjusted.pop() if adjusted else corrections.adjustment(book, rescoring.stream, posting.key, [])
        onward = Onward(overrides=started.options, since=started.since, until=started.until)
        adjusted.append(replace(last, onward=onward))
    return [missed, *adjusted] if missed else [*adjusted]


def _later_deals(connection: Connection, book: Book, plan: Plan, rescoring: Rescoring) -> list[Scoring]:
    """Deals scored since the dry run take the options as those after approval will, and join its result."""
    if plan.onward_from is None:
        return []
    later = [unit for seq, unit in book.units.items() if seq > plan.onward_from and not unit.first.stray]
    if not later:
        return []
    start = start_of(book.match)
    replay = replay_of(read_records(connection, {book.match.no: start})[book.match.no], start)
    try:
        run = score_anew(book, later, Trials(book, replay), rescoring.started, stored=book)
    except LeftAlone as left:
        raise _moved(book, left.seq) from None
    CHANGES.insert(connection, list(change_rows(rescoring.id, run, book)))
    return run.plan.scorings


def _moved(book: Book, seq: int) -> Conflict:
    return Conflict(MOVED.fill(seq, book.match.match), match=book.match.match, seq=seq)


def _asked_for(connection: Connection) -> list[str]:
    query = f"SELECT job FROM job_postings WHERE refusal IS NULL AND job NOT IN {POSTPONED}"
    return [asked for (asked,) in connection.execute(query)]


def _step(worker: Worker) -> bool:
    """Live play is scored between lots, since this process may be the only worker."""
    database = worker.database
    with database.connection() as connection:
        asked = _asked_for(connection)
    for one in asked:
        try:
            if post_next(database, one, lambda: score_next(database)):
                return True
        except ArchiveTrouble as error:
            postpone(database, one, error)
    return False


JOB = Job("approve", _step, lambda connection: len(_asked_for(connection)), every_seconds=1)
