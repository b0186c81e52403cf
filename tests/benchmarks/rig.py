"""What the rows share: the sizes, one PostgreSQL, one broker, and the stores that are built once."""

import itertools
import json
import secrets
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cached_property

import psutil
import psycopg
from psycopg.conninfo import make_conninfo

from events.games import GAME_NAMES
from events.store.migrations import migrate
from service.runtime.embedded.broker import Broker
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased
from service.runtime.embedded.postgres import Postgres
from tests.benchmarks.client import Client
from tests.benchmarks.inputs import Record, simulated_record
from tests.benchmarks.measuring import CORES, ROOT, environment, run
from tests.processes import PAIPU, eventually

# Only ends a hang.
PATIENCE_SECONDS = 3600


@dataclass(frozen=True)
class Store:
    """A record, imported, scored and sealed."""

    url: str
    record: Record
    import_peak_bytes: int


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

    @cached_property
    def postgres(self):
        return self._embedded(Postgres)

    @cached_property
    def broker(self):
        return self._embedded(Broker)

    @cached_property
    def small_store(self):
        return self._filled(self.record(self.events), tallied=True)

    @cached_property
    def large_store(self):
        return self._filled(self.record(self.large), tallied=False)

    @contextmanager
    def database(self, migrated=True):
        """The URL of a new database, with no earlier trial's writes left to flush."""
        name = f"trial_{next(self._names)}"
        sql(self.postgres, f"CREATE DATABASE {name}")
        url = make_conninfo(self.postgres, dbname=name)
        if migrated:
            migrate(url)
        sql(url, "CHECKPOINT")
        try:
            yield url
        finally:
            sql(self.postgres, f"DROP DATABASE {name} WITH (FORCE)")

    def paipu(self, url, *arguments, **options):
        return run([*PAIPU, *arguments], self._settings(url), **options)

    @contextmanager
    def worker(self, url, processes=CORES):
        """A `paipu worker` that is ready for work."""
        with self._process([*PAIPU, "worker", f"--concurrency={processes}"], url) as (process, log):
            eventually(lambda: _is_alive(process, log) and " ready." in log.read_text())
            yield psutil.Process(process.pid)

    @contextmanager
    def api(self, url, command=(*PAIPU, "api")):
        """Gives a function that opens a `Client`."""
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        with self._process([*command, f"--port={port}", f"--workers={CORES}"], url) as (process, log):
            eventually(lambda: _is_alive(process, log) and _answers(port))
            _wait_until_idle(process)
            yield lambda: Client(port, self.key)

    def _settings(self, url):
        folder = self.scratch / url.partition("dbname=")[2].split()[0]
        servers = {"PAIPU_DATABASE_URL": url, "PAIPU_BROKER_URL": self.broker}
        return servers | {"PAIPU_DATA": folder, "PAIPU_ADMIN_KEY": self.key}

    @contextmanager
    def _process(self, command, url):
        log = self.scratch / f"process-{next(self._names)}.log"
        settings = environment(self._settings(url))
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

    def _filled(self, record, *, tallied):
        """No work is left in it that would share the cores with a later trial."""
        print(f"Storing {record.events:,} events", file=sys.stderr)
        url = self.enter_context(self.database())
        with self.worker(url):
            done = self.paipu(url, "import", "--json", record.path)
            assert json.loads(done.output)["stored"] == record.events, done.output
            drain(url)
            if tallied:
                eventually(lambda: not sql(url, "SELECT FROM untallied LIMIT 1"), PATIENCE_SECONDS)
        sql(url, "TRUNCATE untallied")
        # Autovacuum would do the same, in the middle of some other row's trial.
        sql(url, "VACUUM ANALYZE")
        sql(url, "CHECKPOINT")
        return Store(url, record, done.peak_bytes)


def sql(url, statement, values=None):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def drain(url):
    """Wait until the backlog is 0. Counting it, as the status route does, would take from the workers."""
    query = "SELECT (SELECT min(id) FROM work) IS NULL AND (SELECT min(id) FROM unsealed) IS NULL"
    with psycopg.connect(url, autocommit=True, prepare_threshold=None) as connection:
        eventually(lambda: connection.execute(query).fetchone()[0], PATIENCE_SECONDS)
        [(set_aside,)] = connection.execute("SELECT count(*) FROM progress WHERE error IS NOT NULL")
    assert not set_aside, f"{set_aside} matches were set aside instead of being scored"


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
