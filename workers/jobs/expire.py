"""An expiry's dry run, and then the dropping, a lot at a time. A step may die at any line, or run twice."""

import logging
from datetime import datetime

from events.store.archive.deleting import delete_spent_files
from events.store.archive.files import SPENT
from events.store.archive.trouble import ArchiveTrouble
from events.store.database import Connection, Database, lift_timeouts
from events.store.decisions import lock_stream, try_lock_stream
from events.store.expired import Dropped
from events.store.lines import last_seq
from events.store.matches import matches_numbered
from events.store.packing import pack_matches
from events.store.recording import record
from events.store.selection import Selection
from projections.expiry import remains
from projections.expiry.expiry import (
    EXPIRIES,
    Expiry,
    Finished,
    Ready,
    Started,
    Step,
    expiry_stream,
    find_expiry,
)
from projections.expiry.keeping import reasons_to_keep
from projections.expiry.results import FOUND, outcome_of
from projections.fair_play.collusion.tallies import TALLIES
from projections.matches.audit import write_audits
from projections.rescoring.trials import EXPIRED
from workers.jobs.job import Job
from workers.queue import untallied

MATCHES_PER_LOT = 100
UNDER_WAY = ("running", "dropping")

log = logging.getLogger(__name__)


def take_step(connection: Connection, expiry_id: str, step: Started | Step) -> None:
    """Record it, and leave work for the workers if any follows."""
    record(connection, expiry_stream(expiry_id), step)
    EXPIRIES.refresh(connection, expiry_stream(expiry_id))
    connection.execute("DELETE FROM expiry_work WHERE expiry = %s", [expiry_id])
    if find_expiry(connection, expiry_id).status in UNDER_WAY:
        connection.execute("INSERT INTO expiry_work (expiry) VALUES (%s)", [expiry_id])


def expire_next(database: Database, expiry_id: str | None = None) -> bool:
    """Work on one lot, of this expiry or of any. False if there is none, or it has to wait."""
    choose = "SELECT expiry FROM expiry_work WHERE expiry = coalesce(%s, expiry) ORDER BY random() LIMIT 1"
    with database.transaction() as connection:
        chosen = connection.execute(choose, [expiry_id]).fetchone()
        if not (chosen and try_lock_stream(connection, expiry_stream(chosen[0]))):
            return False
        expiry = find_expiry(connection, chosen[0])
        if expiry.status not in UNDER_WAY or _took_lot(database, connection, expiry):
            return True
        if expiry.status == "running":
            take_step(connection, expiry.id, Ready(outcome=outcome_of(connection, expiry)))
            return True
        spent = _note_spent_files(connection, expiry)
    return _finish(database, expiry, spent)


def _took_lot(database: Database, connection: Connection, expiry: Expiry) -> bool:
    [(after_no,)] = connection.execute("SELECT after_no FROM expiry_work WHERE expiry = %s", [expiry.id])
    if expiry.status == "running":
        numbers = _look_at_lot(database, connection, expiry, after_no)
    else:
        numbers = _drop_lot(connection, expiry, after_no)
    if numbers:
        query = "UPDATE expiry_work SET after_no = %s, done = done + %s WHERE expiry = %s"
        connection.execute(query, [numbers[-1], len(numbers), expiry.id])
    return bool(numbers)


def _look_at_lot(database: Database, connection: Connection, expiry: Expiry, after_no: int) -> list[int]:
    """A match is packed first, since its pack says when it was last played."""
    condition, values = Selection(expiry.started.rooms, expired=False).where()
    begun = f"""
        SELECT no FROM matches WHERE no > %(after)s AND {condition}
          AND least(started_at, (SELECT last_at FROM packs WHERE match_no = no)) < %(before)s
        ORDER BY no LIMIT {MATCHES_PER_LOT}
    """
    old = """
        SELECT no, coalesce(last_at, started_at) FROM matches LEFT JOIN packs ON match_no = no
        WHERE no = ANY(%s::bigint[]) AND coalesce(last_at, started_at) < %s
    """
    before = expiry.started.before
    numbers = [no for (no,) in connection.execute(begun, values | {"after": after_no, "before": before})]
    pack_matches(database, numbers)
    times: dict[int, datetime] = dict(connection.execute(old, [numbers, before]).fetchall())
    seqs = {no: last_seq(connection, no) for no in times}
    kept = reasons_to_keep(connection, seqs)
    FOUND.insert(connection, [(no, expiry.id, at, seqs[no], kept.get(no)) for no, at in times.items()])
    return numbers


def _drop_lot(connection: Connection, expiry: Expiry, after_no: int) -> list[int]:
    """Under the matches' locks it asks again why any should stay, and drops the others."""
    planned = f"""
        SELECT match_no, events FROM expiry_matches WHERE expiry = %s AND match_no > %s AND kept IS NULL
        ORDER BY match_no LIMIT {MATCHES_PER_LOT}
    """
    note = """
        UPDATE expiry_matches SET kept = reason, dropped = reason IS NULL
        FROM unnest(%(numbers)s::bigint[], %(reasons)s::text[]) AS judged (no, reason)
        WHERE expiry = %(id)s AND match_no = no AND match_no = ANY(%(numbers)s::bigint[])
    """
    seqs: dict[int, int] = dict(connection.execute(planned, [expiry.id, after_no]).fetchall())
    numbers = list(seqs)
    _lock(connection, numbers)
    kept = reasons_to_keep(connection, seqs)
    if going := [no for no in numbers if no not in kept]:
        _drop(connection, expiry, going)
    connection.execute(note, {"id": expiry.id, "numbers": numbers, "reasons": list(map(kept.get, numbers))})
    return numbers


def _lock(connection: Connection, numbers: list[int]) -> None:
    """Against writers, then scorers and whoever has `hold_play`, then tallying: each in its own order."""
    writers = "SELECT FROM matches WHERE no = ANY(%s::bigint[]) ORDER BY match FOR NO KEY UPDATE"
    readers = "SELECT FROM progress WHERE match_no = ANY(%s::bigint[]) ORDER BY match_no FOR UPDATE"
    for query in writers, readers:
        connection.execute(query, [numbers])
    untallied.lock(connection, numbers)


def _drop(connection: Connection, expiry: Expiry, numbers: list[int]) -> None:
    """It reads no event, so it works with the archive down, or a file lost."""
    packs = """
        UPDATE packs SET expired_by = %s, frame = NULL, file_no = NULL, file_offset = NULL, file_size = NULL
        WHERE match_no = ANY(ARRAY(
            SELECT match_no FROM packs WHERE match_no = ANY(%s::bigint[]) ORDER BY 1 FOR NO KEY UPDATE
        ))
    """
    # Why a re-scoring left a match alone may quote its cards.
    quotes = """
        UPDATE job_left_alone SET message = %s, message_zh = %s
        WHERE job IN (SELECT id FROM jobs) AND match_no = ANY(%s::bigint[])
          AND reason IN ('illegal_play', 'error')
    """
    matches = matches_numbered(connection, numbers)
    left, stream = remains.remains_of(connection, matches), f"dropped:{expiry.id}-{numbers[0]}"
    record(connection, stream, Dropped(key=expiry.approved_by, expiry=expiry.id, matches=list(left.values())))
    connection.execute(packs, [stream, numbers])
    write_audits(connection, [remains.audit_rows(match, left[match.no]) for match in matches])
    TALLIES.delete(connection, numbers)
    connection.execute("DELETE FROM untallied WHERE match_no = ANY(%s::bigint[])", [numbers])
    connection.execute(quotes, [EXPIRED.say("en"), EXPIRED.zh, numbers])


def _note_spent_files(connection: Connection, expiry: Expiry) -> list[int]:
    """Noted once, so that the count of deleted files is right whoever deletes them, in however many tries."""
    query = f"""
        UPDATE expiry_work SET spent = coalesce(spent, ARRAY(SELECT no FROM archive_files WHERE {SPENT}))
        WHERE expiry = %s RETURNING spent
    """
    lift_timeouts(connection)
    [(spent,)] = connection.execute(query, [expiry.id])
    return list(spent)


def _finish(database: Database, expiry: Expiry, spent: list[int]) -> bool:
    """False while an archiving is under way, whose file may yet take in a match that was just dropped.

    Files that can't be deleted now are counted in the result, and go with the next expiry.
    """
    try:
        if delete_spent_files(database, inherited=expiry.started.delete_inherited) is None:
            return False
    except ArchiveTrouble as trouble:
        log.warning("an expiry can't delete the archive's files: %s", trouble)
    with database.transaction() as connection:
        lock_stream(connection, expiry_stream(expiry.id))
        if find_expiry(connection, expiry.id).status == "dropping":
            query = "SELECT count(*) FROM archive_files WHERE no = ANY(%s::bigint[])"
            [(left,)] = connection.execute(query, [spent])
            outcome = outcome_of(connection, expiry, files_deleted=len(spent) - left)
            take_step(connection, expiry.id, Finished(outcome=outcome))
    return True


def _due(connection: Connection) -> int:
    [(count,)] = connection.execute("SELECT count(*) FROM expiry_work")
    return int(count)


JOB = Job("expire", lambda worker: expire_next(worker.database), _due, every_seconds=1, behind_scoring=True)
