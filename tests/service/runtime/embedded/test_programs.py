"""PostgreSQL and Valkey are really fetched on a machine that has neither."""

import io
import shutil
import tempfile
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from events.backup.writer import back_up
from events.refusals import Unavailable
from events.store.database import Database
from service.runtime.embedded import programs
from service.runtime.embedded.account import Account
from service.runtime.embedded.addresses import opened_database
from service.runtime.embedded.broker import Broker
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased

pytestmark = pytest.mark.slow

FETCHED = f"programs/postgresql-up-to-{programs.NEWEST_POSTGRES_FETCHED}"


@pytest.fixture
def home(monkeypatch):
    """An empty PAIPU_HOME that the servers' user can enter, as pytest's folders are closed to it."""
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        Path(folder).chmod(0o755)
        monkeypatch.setenv("PAIPU_HOME", folder)
        yield Path(folder)


@pytest.fixture
def bare_machine(home, monkeypatch):
    monkeypatch.setattr(programs, "POSTGRES_FOLDERS", ())
    monkeypatch.setattr(shutil, "which", lambda name: None)


def fake_postgres(folder, version):
    folder.mkdir(parents=True)
    (folder / "initdb").touch()
    (folder / "postgres").write_text(f"#!/bin/sh\necho 'postgres (PostgreSQL) {version}'\n")
    for path in (folder.parent, folder, folder / "postgres"):
        path.chmod(0o755)
    return folder / "postgres"


def assert_a_backup_outlasts_the_servers_timeouts(url, folder):
    """It is tried here because only PostgreSQL 17 and later have transaction_timeout."""

    class SlowPipe(io.BytesIO):
        def write(self, data):
            time.sleep(0 if self.tell() else 1.5)
            return super().write(data)

    limited = f"{url}&options=-ctransaction_timeout%3D1000%20-cstatement_timeout%3D1000"
    with closing(Database(limited)) as database:
        assert back_up(database, SlowPipe(), folder / "seal", folder / "key")["events"] == 0


def test_the_newest_postgres_is_fetched_once_over_a_cut_off_download_and_beside_an_old_one(
    home, bare_machine, tmp_path, capsys
):
    (fake_postgres(home / "programs/postgresql/bin", "15.0").parents[1] / programs.FETCHED_MARK).touch()
    fake_postgres(home / FETCHED / "bin", "18.0")
    for _ in range(2):
        with opened_database(tmp_path / "data") as database, psycopg.connect(database.url) as connection:
            assert_a_backup_outlasts_the_servers_timeouts(database.url, tmp_path)
            (folder,) = connection.execute("SELECT setting FROM pg_config WHERE name = 'BINDIR'").fetchone()
            assert Path(folder) == home / FETCHED / "bin"
    assert capsys.readouterr().err.count("Fetching PostgreSQL") == 1


def test_valkey_is_fetched_and_answers(home, bare_machine, tmp_path):
    folder = DataFolder(tmp_path)
    folder.create()
    broker = Broker(folder)
    with leased(broker) as lease:
        assert lease.wait_until_ready().startswith("redis+socket:///tmp/")
        assert broker.program().is_relative_to(home)
    assert not broker.answers()


def test_a_new_cluster_gets_the_newest_server_and_an_old_one_the_version_that_made_it(
    home, bare_machine, monkeypatch
):
    installed = {major: fake_postgres(home / f"pg{major}/bin", f"{major}.2") for major in (9, 15, 17)}
    monkeypatch.setattr(programs, "POSTGRES_FOLDERS", [f"{home.relative_to('/')}/pg*/bin"])
    account = Account.for_cluster()
    assert programs.postgres(account) == installed[17]
    assert programs.postgres(account, 15) == installed[15]


def test_a_fetch_that_fails_names_the_version_and_the_ways_out(home, bare_machine, monkeypatch, tmp_path):
    (tmp_path / "channel/noarch").mkdir(parents=True)
    (tmp_path / "channel/noarch/repodata.json").write_text('{"packages": {}}')
    monkeypatch.setenv("PAIPU_CONDA_CHANNEL", (tmp_path / "channel").as_uri())
    with pytest.raises(Unavailable, match=r"(?s)Couldn't fetch PostgreSQL 16.*PAIPU_DATABASE_URL") as refusal:
        programs.postgres(Account.for_cluster(), 16)
    assert "Traceback" not in str(refusal.value)
    (old := fake_postgres(home / "programs/postgresql/bin", "15.0")).parents[1].joinpath("fetched").touch()
    assert programs.postgres(Account.for_cluster()) == old
