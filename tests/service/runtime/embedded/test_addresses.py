"""Commands get a durable PostgreSQL of their own, share it, and leave nothing behind."""

import os
import shutil
import signal
import stat
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

from events.refusals import NotFound, Unavailable
from service.runtime.embedded.addresses import broker_url, opened_database
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.locks import is_held
from service.runtime.embedded.postgres import Postgres
from tests.processes import eventually

pytestmark = pytest.mark.slow

HOLD_OPEN = """
import sys
from pathlib import Path
from service.runtime.embedded.addresses import opened_database
with opened_database(Path(sys.argv[1])) as database:
    print(database.url, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A long, awkward path under a folder closed to other users, where an initdb was cut off."""
    home = tmp_path_factory.mktemp("home")
    home.chmod(0o700)
    data = home / ("牌谱 it's $HOME " + "x" * 120)
    (data / "postgres.new" / "base").mkdir(parents=True)
    (data / "postgres.new" / "PG_VERSION").write_text("15\n")
    with opened_database(data) as database:
        ask(database, "CREATE TABLE notes AS SELECT '掼蛋' AS note")
    return data


@contextmanager
def another_command(data):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", HOLD_OPEN, data], text=True, **pipes) as process:
        yield process


def ask(database, query):
    with database.connection() as connection:
        cursor = connection.execute(query)
        return cursor.fetchone()[0] if cursor.description else None


def server(data):
    return psutil.Process(int((data / "run/postgres.pid").read_text()))


def is_running(data):
    return is_held(data / "run/postgres.alive") or is_held(data / "run/postgres.keeper")


def test_the_store_lasts_between_commands_and_its_server_does_not(made):
    with opened_database(made) as database:
        assert ask(database, "SELECT note FROM notes") == "掼蛋"
        assert ask(database, "SELECT count(*) FROM migrations") > 0
        process = server(made)
    assert not process.is_running()
    assert not (made / "postgres/postmaster.pid").exists()
    assert not Postgres(DataFolder(made)).sockets.exists()
    assert not (made / "postgres.new").exists()


def test_the_server_is_durable_private_and_sorts_by_bytes(made):
    with opened_database(made) as database:
        expected = {
            "fsync": "on",
            "full_page_writes": "on",
            "server_encoding": "UTF8",
            "listen_addresses": "",
        }
        assert {name: ask(database, f"SHOW {name}") for name in expected} == expected
        assert ask(database, "SELECT datcollate FROM pg_database WHERE datname = current_database()") == "C"
        assert stat.S_IMODE(Path(ask(database, "SHOW unix_socket_directories")).stat().st_mode) == 0o700
        assert server(made).uids().effective != 0
    assert stat.S_IMODE(made.parent.stat().st_mode) == 0o700


def test_the_server_outlives_the_command_that_started_it_while_another_needs_it(made):
    with another_command(made) as first:
        url = first.stdout.readline().strip()
        with opened_database(made) as database:
            started = ask(database, "SELECT pg_postmaster_start_time()")
            first.stdin.close()
            assert first.wait() == 0
            assert database.url == url
            assert ask(database, "SELECT pg_postmaster_start_time()") == started
    assert not is_running(made)


def test_commands_that_start_at_once_on_a_new_folder_make_one_store(tmp_path):
    data = tmp_path / "data"
    with another_command(data) as one, another_command(data) as two, another_command(data) as three:
        (url,) = {process.stdout.readline().strip() for process in (one, two, three)}
        psycopg.connect(url).close()
        for process in (one, two, three):
            process.stdin.close()
    assert [process.returncode for process in (one, two, three)] == [0, 0, 0]
    eventually(lambda: not is_running(data))


def test_the_server_stops_when_its_only_command_is_killed(made):
    with another_command(made) as command:
        assert command.stdout.readline()
        assert is_running(made)
        command.kill()
    eventually(lambda: not is_running(made))


def test_a_killed_server_comes_back_under_a_running_command(made):
    with opened_database(made) as database:
        ask(database, "CREATE TABLE before_the_crash AS SELECT 7 AS seat")
        killed = server(made)
        killed.kill()

        def answers_anew():
            with suppress(Unavailable, FileNotFoundError, psutil.Error):
                return server(made) != killed and ask(database, "SELECT seat FROM before_the_crash")

        assert eventually(answers_anew) == 7


def test_the_next_start_recovers_from_a_kill_of_everything_and_ends_a_stuck_backend(made):
    with another_command(made) as command:
        with psycopg.connect(command.stdout.readline().strip(), autocommit=True) as connection:
            connection.execute("CREATE TABLE acknowledged AS SELECT 3 AS deals")
            stuck = psutil.Process(connection.info.backend_pid)
            stuck.suspend()
        postmaster = server(made)
        keeper = postmaster.parent()
        for sent in (signal.SIGSTOP, signal.SIGKILL):
            for pid in (postmaster.pid, keeper.pid, command.pid):
                os.kill(pid, sent)
    assert (made / "postgres/postmaster.pid").exists()
    with opened_database(made) as database:
        assert ask(database, "SELECT deals FROM acknowledged") == 3
    assert not stuck.is_running() or stuck.status() == psutil.STATUS_ZOMBIE


def test_a_copy_of_a_folder_opens_and_leaves_the_process_in_its_pid_file_alone(made, tmp_path):
    copy = shutil.copytree(made, tmp_path / "copy")
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as bystander:
        (copy / "run/postgres.pid").write_text(f"{bystander.pid}\n")
        (copy / "postgres/postmaster.pid").write_text(f"{bystander.pid}\n")
        with opened_database(made) as original, opened_database(copy) as database:
            assert database.url != original.url
            assert ask(database, "SELECT note FROM notes") == "掼蛋"
        assert bystander.poll() is None


def test_a_command_that_comes_while_the_server_stops_gets_a_new_one(made):
    notes = []

    def come_and_go():
        for _ in range(3):
            with opened_database(made) as database:
                notes.append(ask(database, "SELECT note FROM notes"))

    threads = [threading.Thread(target=come_and_go) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert notes == ["掼蛋"] * 6


def test_a_server_that_cannot_start_is_reported_in_its_own_words(made, tmp_path):
    copy = shutil.copytree(made, tmp_path / "copy")
    (copy / "postgres/postgresql.auto.conf").write_text("no_such_setting = 1\n")
    with pytest.raises(Unavailable, match="no_such_setting"), opened_database(copy):
        pass
    assert not is_running(copy)


def test_someone_elses_postgres_folder_is_refused_and_kept(tmp_path):
    (tmp_path / "postgres").mkdir()
    (tmp_path / "postgres/notes.txt").write_text("mine")
    with pytest.raises(Unavailable, match="not a PostgreSQL cluster"), opened_database(tmp_path):
        pass
    assert (tmp_path / "postgres/notes.txt").read_text() == "mine"


def test_a_sockets_folder_that_others_can_enter_is_refused(made):
    sockets = Postgres(DataFolder(made)).sockets
    sockets.mkdir()
    try:
        sockets.chmod(0o777)
        with pytest.raises(Unavailable, match="not paipu's own private folder"), opened_database(made):
            pass
    finally:
        sockets.rmdir()


def test_a_reading_command_does_not_make_a_store_in_a_mistyped_folder(tmp_path):
    with pytest.raises(NotFound, match="no store in"), opened_database(tmp_path / "dtaa", create=False):
        pass
    assert not (tmp_path / "dtaa").exists()


def test_an_outside_database_is_migrated_and_no_folder_is_made(new_database, monkeypatch, tmp_path):
    with new_database(migrated=False) as url:
        monkeypatch.setenv("PAIPU_DATABASE_URL", url)
        with opened_database(tmp_path / "data") as database:
            assert database.url == url
            assert ask(database, "SELECT count(*) FROM migrations") > 0
    assert broker_url(tmp_path / "data") is None
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("pause", [0.05, 0.15, 0.3])
def test_a_stop_during_recovery_from_a_crash_does_not_hang_or_lose_anything(made, pause):
    with opened_database(made):
        postmaster = psutil.Process(int((made / "run" / "postgres.pid").read_text()))
        postmaster.children()[0].kill()
        time.sleep(pause)
    assert "did not stop in time" not in (made / "logs" / "postgres.log").read_text()
    with opened_database(made) as database, database.connection() as connection:
        assert connection.execute("SELECT note FROM notes").fetchall() == [("掼蛋",)]
