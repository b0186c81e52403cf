"""Every kind of work runs as the role that docs/deployment.md describes, behind PgBouncer."""

import io
import re
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import psycopg
import pytest
from psycopg.pq import TransactionStatus

from events.backup.writer import back_up
from events.seal.sealer import seal_next
from events.store.health import write_trouble
from events.store.migrations import migrate
from events.store.sessions import SilentSessions
from tests.faults.parts import NO_PGBOUNCER, PGBOUNCER, pgbouncer
from tests.records import overpaid, rows
from tests.service.api.calling import Api, played
from workers.jobs.check import check_projections
from workers.jobs.job import Worker
from workers.jobs.rebuild import rebuild
from workers.queue.floors import Floors, drop_wrong_floors
from workers.tasks import all_jobs
from workers.webhook import outbox

GRANTS = re.findall(r"(?m)^GRANT .*", (Path(__file__).parents[3] / "docs/deployment.md").read_text())


@pytest.fixture
def api(database, monkeypatch, tmp_path):
    if not PGBOUNCER:
        pytest.skip(NO_PGBOUNCER)
    monkeypatch.setenv("PAIPU_ARCHIVE_URL", (tmp_path / "archive").as_uri())
    with database.connection() as connection:
        connection.execute("\n".join(["CREATE ROLE paipu_service LOGIN;", *GRANTS]))
    with pgbouncer(f"{database.url}&user=paipu_service") as url:
        migrate(url)
        with closing((api := Api(url)).database):
            assert rows(api.database, "SELECT current_user") == [("paipu_service",)]
            yield api


@pytest.fixture
def bare_writes(monkeypatch):
    """Bulk writes made outside a transaction, which a pooler would commit without paipu's settings."""
    found = []

    def watched(call):
        def write(cursor, statement, *args, **options):
            if cursor.connection.info.transaction_status == TransactionStatus.IDLE:
                found.append(statement)
            return call(cursor, statement, *args, **options)

        return write

    for name in "copy", "executemany":
        monkeypatch.setattr(psycopg.Cursor, name, watched(getattr(psycopg.Cursor, name)))
    return found


def test_requests_jobs_and_upkeep_need_no_other_right_and_no_session(api, bare_writes, tmp_path):
    database, seal = api.database, tmp_path / "seal"

    def post(path, body=None):
        answer = api.post(f"/v1/{path}", body or {})
        assert answer.status_code < 300, answer.text
        for job in (job for job in all_jobs() if not job.needs_webhook):
            with database.connection() as connection:
                due = job.due(connection)
            if due:
                job.step(Worker(database, seal))
        return answer.json

    events, seq = overpaid(played("m", start=datetime(2025, 3, 3, tzinfo=UTC)))
    post("events", events)
    post("matches/m/shares")
    post("rooms/r1/grants", {"id": "g", "player": "a", "points": 5, "text": "sorry"})
    inference = post("inferences", {"room": "r1"})["id"]
    rescoring = post("rescores", {"room": "r1"})["id"]
    post(f"rescores/{rescoring}/approve")
    post(f"rescores/{rescoring}/reverse")
    post(f"disputes/{post('disputes', {'match': 'm', 'seq': seq, 'text': '?'})['id']}/uphold")
    assert api.put("/v1/rooms/r1/prizes", {"by": "points", "prizes": [9]}).status_code == 200
    assert post("rooms/r1/statements", {"day": "2025-03-03"})["awarded"]
    assert api.read(f"/v1/inferences/{inference}")["status"] == "ready"
    assert api.read(f"/v1/rescores/{rescoring}")["status"] == "reversed"

    while seal_next(database, seal):
        pass
    post("archive", {"before": "2025-06-01"})
    assert api.read("/v1/matches/m/events")["items"][0] == events[0]
    outbox.delivered(database, outbox.take_turn(database))
    with database.connection() as connection:
        floors = Floors()
        for chore in floors.raise_all, floors.raise_all, drop_wrong_floors, SilentSessions(20).end_overdue:
            chore(connection)
    assert rebuild(database, lambda _: None) == list(check_projections(database)) == []
    counts = back_up(database, io.BytesIO(), seal, tmp_path / "operator.key")
    assert all(counts[table] for table in ("tallies", "inferences", "webhook", "shares", "grants", "prizes"))
    assert counts["packs"] == counts["archive_files"] == 1

    expiry = post("expiries", {"before": "2025-06-01"})["id"]
    post(f"expiries/{expiry}/approve")
    assert api.get("/v1/matches/m/events").status_code == 410
    assert write_trouble(database) is None and "paipu_alerts" in api.get("/metrics").text
    assert bare_writes == []
