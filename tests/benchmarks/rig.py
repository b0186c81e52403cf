"""What the rows share: the sizes, one PostgreSQL, one broker, and the stores that are built once."""

import itertools
import json
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import psutil
import psycopg
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from redis import Redis

from events.games import GAME_NAMES
from events.store.migrations import migrate
from service.runtime.embedded.broker import Broker
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased
from service.runtime.embedded.postgres import Postgres
from tests.benchmarks.client import Client
from tests.benchmarks.inputs import Record, logged_record, simulated_record
from tests.benchmarks.measuring import CORES, ROOT, environment, run
from tests.processes import PAIPU, eventually

# Only ends a hang.
PATIENCE_SECONDS = 600
STORED_EVENTS = """
    SELECT (SELECT count(*) FROM events) + coalesce(sum(upper(run) - lower(run)), 0)
    FROM packs, unnest(seqs) AS run
"""


@dataclass(frozen=True)
class Store:
    """A record, imported, scored and sealed."""

    url: str
    record: Record
    import_peak_bytes: int


@dataclass(frozen=True)
class Api:
    """Calling it opens a `Client`."""

    process: psutil.Process
    port: int
    key: str

    def __call__(self):
        return Client(self.port, self.key)


class Rig(ExitStack):
    """Whatever it starts is started when first asked for, and stopped on leaving."""

    def __init__(self, scratch, cache, *, events, large, matches, rounds):
        super().__init__()
        self.scratch, self.cache = scratch, cache
        self.events, self.large, self.matches, self.rounds = events, large, matches, rounds
        # For trials that take many seconds each.
        self.few_rounds = min(rounds, 3)
        self.key = secrets.token_urlsafe(32)
        self._names = itertools.count()

    def record(self, events, games=GAME_NAMES):
        return simulated_record(self.cache, events, games)

    def logged_record(self):
        return logged_record(self.cache, self.events)

    @cached_property
    def postgres(self):
        return self._embedded(Postgres)

    @cached_property
    def broker(self):
        return self._embedded(Broker)

    @cached_property
    def postgres_process(self):
        with psycopg.connect(self.postgres) as connection:
            return psutil.Process(connection.info.backend_pid).parent()

    @cached_property
    def broker_process(self):
        return psutil.Process(Redis(unix_socket_path=urlsplit(self.broker).path).info()["process_id"])

    @cached_property
    def small_store(self):
        return self.filled(self.record(self.events), tallied=True)

    @cached_property
    def large_store(self):
        return self.filled(self.record(self.large), tallied=False)

    @contextmanager
    def database(self, migrated=True, template="template1"):
        """The URL of a new database, with no earlier trial's writes left to flush."""
        name = f"trial_{next(self._names)}"
        sql(self.postgres, f"CREATE DATABASE {name} TEMPLATE {template}")
        url = make_conninfo(self.postgres, dbname=name)
        try:
            if migrated:
                migrate(url)
            sql(url, "CHECKPOINT")
            yield url
        finally:
            sql(self.postgres, f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def copy_of(self, url):
        """A store, with its signing key, for a trial that would change it."""
        with self.database(migrated=False, template=_name_of(url)) as copy:
            shutil.copytree(self.data_folder(url), self.data_folder(copy))
            yield copy

    def data_folder(self, url):
        return self.scratch / _name_of(url)

    def paipu(self, url, *arguments, settings=None, **options):
        return run([*PAIPU, *arguments], self._settings(url) | (settings or {}), **options)

    def archive(self, url, settings, **options):
        """Move all of a store's play to the archive that the settings name."""
        before = f"--before={datetime.now(UTC):%Y-%m-%d}"
        done = self.paipu(url, "archive", before, settings=settings, **options)
        left = "SELECT (SELECT count(*) FROM events), (SELECT count(frame) FROM packs)"
        assert sql(url, left) == [(0, 0)], done.output
        return done

    def archive_in_folder(self, url, **options):
        """The finished command, and the bytes in the archive."""
        with TemporaryDirectory(dir=self.scratch) as folder:
            done = self.archive(url, {"PAIPU_ARCHIVE_URL": Path(folder).as_uri()}, **options)
            return done, sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())

    @contextmanager
    def worker(self, url, processes=CORES):
        """A `paipu worker` that is ready for work."""
        with self._process([*PAIPU, "worker", f"--concurrency={processes}"], url) as (process, log):
            eventually(lambda: _is_alive(process, log) and " ready." in log.read_text())
            yield psutil.Process(process.pid)

    @contextmanager
    def api(self, url, command=(*PAIPU, "api"), settings=None):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        command = [*command, f"--port={port}", f"--workers={CORES}"]
        with self._process(command, url, settings) as (process, log):
            eventually(lambda: _is_alive(process, log) and _answers(port))
            _wait_until_idle(process)
            yield Api(psutil.Process(process.pid), port, self.key)

    def filled(self, record, *, tallied):
        """No work is left in it that would share the cores with a later trial."""
        print(f"Storing {record.events:,} events", file=sys.stderr)
        url = self.enter_context(self.database())
        with self.worker(url):
            done = self.paipu(url, "import", "--json", record.path, weigh=True)
            assert json.loads(done.output)["stored"] == record.events, done.output
            drain(url)
            if tallied:
                eventually(lambda: not sql(url, "SELECT id FROM untallied LIMIT 1"), PATIENCE_SECONDS)
        sql(url, "TRUNCATE untallied")
        # Autovacuum would do the same, in the middle of some other row's trial.
        sql(url, "VACUUM ANALYZE")
        sql(url, "CHECKPOINT")
        return Store(url, record, done.peak_bytes)

    def _settings(self, url):
        servers = {"PAIPU_DATABASE_URL": url, "PAIPU_BROKER_URL": self.broker}
        return servers | {"PAIPU_DATA": self.data_folder(url), "PAIPU_ADMIN_KEY": self.key}

    @contextmanager
    def _process(self, command, url, settings=None):
        log = self.scratch / f"process-{next(self._names)}.log"
        settings = environment(self._settings(url) | (settings or {}))
        with log.open("wb") as output:
            process = subprocess.Popen(command, env=settings, cwd=ROOT, stdout=output, stderr=output)
        try:
            yield process, log
        finally:
            process.terminate()
            process.wait()

    def _embedded(self, kind):
        folder = DataFolder(self.scratch / kind.name)
        folder.create()
        return self.enter_context(leased(kind(folder))).wait_until_ready()


def sql(url, statement, values=None):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def stored_events(url):
    """In rows and in packs."""
    [(count,)] = sql(url, STORED_EVENTS)
    return count


def drain(url):
    """Wait until the backlog is 0. Counting it, as the status route does, would take from the workers."""
    query = "SELECT (SELECT min(id) FROM work) IS NULL AND (SELECT min(id) FROM unsealed) IS NULL"
    with psycopg.connect(url, autocommit=True, prepare_threshold=None) as connection:
        eventually(lambda: connection.execute(query).fetchone()[0], PATIENCE_SECONDS)
        [(set_aside,)] = connection.execute("SELECT count(*) FROM progress WHERE error IS NOT NULL")
    assert not set_aside, f"{set_aside} matches were set aside instead of being scored"


def _name_of(url):
    return conninfo_to_dict(url)["dbname"]


def _is_alive(process, log):
    assert process.poll() is None, f"{process.args} exited with {process.returncode}:\n{log.read_text()}"
    return True


def _answers(port):
    try:
        with Client(port) as client:
            return client.get("/healthz") is not None
    except OSError:
        return False


def _wait_until_idle(process):
    """The first of a server's processes answers while the others are still loading."""

    def busy_seconds():
        return sum(child.cpu_times().user for child in psutil.Process(process.pid).children())

    before = -1
    while (now := busy_seconds()) > before + 0.02:
        before = now
        time.sleep(0.2)
