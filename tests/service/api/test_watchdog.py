"""A database that falls silent, and one that is merely slow."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import psutil

from service.api import watchdog
from tests.service.api.calling import note, problem, started


@contextmanager
def frozen(database):
    """Stops every process of the PostgreSQL that the tests started."""
    with database.connection() as connection:
        backend = psutil.Process(connection.info.backend_pid)
    processes = [backend.parent(), *backend.parent().children()]
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def test_a_frozen_database_gives_503_and_the_api_recovers_when_it_thaws(api):
    api.send([started("m")])
    with ThreadPoolExecutor() as threads, frozen(api.database):
        answer = threads.submit(api.post, "/v1/events", note("m", 2)).result(60)
    assert problem(answer, 503) and answer.headers["Retry-After"]
    assert api.post("/v1/events", note("m", 2)).status_code == 200
    assert len(api.every("/v1/matches/m/events")) == 2


def test_a_slow_statement_is_left_to_finish(database, monkeypatch):
    monkeypatch.setattr(watchdog, "SECONDS_BEFORE_DOUBT", 0.05)
    with (
        closing(watchdog.WatchedDatabase(database.url, 1, 10)) as watched,
        watched.connection() as connection,
    ):
        assert connection.execute("SELECT 7, pg_sleep(0.5)").fetchone()[0] == 7
