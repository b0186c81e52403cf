"""Workers archive on request and on a schedule, and try again after a failure."""

from datetime import UTC, datetime, timedelta

import pytest

from events.store.archive import asking
from events.store.archive.trouble import ArchiveTrouble
from tests.events.store.archive.archived import new_store
from tests.records import match_of, rows, send
from tests.service.api.calling import problem
from workers.jobs.archive import JOB
from workers.jobs.job import Worker


def aged(days):
    return match_of(match=f"{days} days", deals=1, start=datetime.now(UTC) - timedelta(days=days))


def last_asked(store):
    with store.database.connection() as connection:
        return asking.last_asked(connection)


def test_the_schedule_runs_once_a_day_behind_scoring_and_again_after_a_failure(new_database, tmp_path):
    def turn():
        JOB.step(Worker(store.database))
        return store.archived()

    with new_store(new_database, tmp_path, after_days=30) as store:
        send(store.database, aged(29) + aged(32))
        assert turn() == set() and not last_asked(store).finished_at
        store.settle()
        assert turn() == {"32 days"} and last_asked(store).finished_at
        store.add(aged(40))
        assert turn() == {"32 days"}
        rows(store.database, "UPDATE archiving SET asked_at = asked_at - interval '1 day'")
        with store.unmounted(), pytest.raises(ArchiveTrouble):
            turn()
        assert turn() == {"32 days"} and last_asked(store).error == "archive_unreachable"
        rows(store.database, "UPDATE archiving SET due_at = now()")
        assert turn() == {"32 days", "40 days"} and last_asked(store).error is None


def test_a_store_with_no_archive_refuses_the_request(api):
    assert problem(api.post("/v1/archive", {"before": "2020-01-01"}), 409)["cause"] == "archive_unset"
    assert "archive" not in api.read("/v1/status")
