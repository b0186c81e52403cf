"""Makes the parts of a service that this harness started die, freeze, fall silent or refuse."""

import time
from collections import Counter
from contextlib import contextmanager, suppress
from functools import partial

import psutil
import psycopg
import redis

from tests.faults.parts import frozen, is_gone, stalled_clients
from tests.faults.relay import socket_of
from tests.processes import eventually

FLUSH_CHANCE = 0.2
LOCKED_TABLES = ("summaries", "entries", "progress", "unsealed", "matches")


class Saboteur:
    def __init__(self, stage, random):
        self.stage = stage
        self.random = random
        self.done = Counter()
        # When each fault began, and its kind.
        self.times = []
        self._bag = []
        # Each kind, how often it comes, and what it does. A fault that lasts is over when that returns.
        self.faults = {
            "api killed": (2, partial(self._kill, "api")),
            "api child killed": (2, partial(self._kill, "api", child=True)),
            "worker killed": (2, partial(self._kill, "worker")),
            "worker child killed": (3, partial(self._kill, "worker", child=True)),
            "postgres killed": (2, partial(self._kill, "postgres")),
            "postgres child killed": (2, partial(self._kill, "postgres", child=True)),
            "broker killed": (2, partial(self._kill, "broker")),
            "serve killed": (1, self._kill_serve),
            "api frozen": (1, partial(self._freeze, "api")),
            "api child frozen": (1, partial(self._freeze, "api", child=True)),
            "worker frozen": (1, partial(self._freeze, "worker")),
            "worker child frozen": (2, partial(self._freeze, "worker", child=True)),
            "postgres frozen": (1, self._freeze_postgres),
            "broker frozen": (1, self._freeze_broker),
            "database failed over": (2, partial(self._fail_over, stage.database_url)),
            "failed over to PgBouncer": (1, partial(self._fail_over, stage.pooled_url)),
            "broker gone silent": (1, stage.to_broker.go_silent),
            "clients stalled": (1, lambda: self._for_a_while(stalled_clients(stage.service, 200))),
            "table locked": (1, lambda: self._for_a_while(self._locked())),
            "read-only": (1, lambda: self._for_a_while(self._read_only())),
            "disk full": (1, lambda: self._for_a_while(stage.disk.full())),
            "backup": (1, self._back_up),
        }
        possible = {"failed over to PgBouncer": stage.pooled_url, "disk full": stage.disk.mounted}
        self.left_out = [kind for kind, can in possible.items() if not can]
        self._kinds = [kind for kind in self.faults if kind not in self.left_out]

    def strike(self):
        """Kinds are drawn without replacement, each once before any twice, so that a short run is varied."""
        if not self._bag:
            rest = [kind for kind in self._kinds for _ in range(self.faults[kind][0] - 1)]
            self._bag = self.random.sample(rest, len(rest)) + self.random.sample(
                self._kinds, len(self._kinds)
            )
        kind = self._bag.pop()
        if self.random.random() < FLUSH_CHANCE:
            self._empty_the_broker()
        self.times.append((time.monotonic(), kind))
        self.faults[kind][1]()
        self.done[kind] += 1

    def _empty_the_broker(self):
        url = self.stage.broker_url.replace("redis+socket://", "unix://")
        with suppress(redis.ConnectionError), redis.Redis.from_url(url) as broker:
            broker.flushall()

    def _kill(self, part, child=False):
        with suppress(psutil.NoSuchProcess):
            self._victim(part, child).kill()

    def _kill_serve(self):
        self.stage.service.kill()
        # It would refuse to start on an outside database that is still down from an earlier fault.
        self._administer().close()
        self.stage.service.start()

    def _freeze(self, part, child=False):
        """It is never thawed: paipu must replace it."""
        with frozen([victim := self._victim(part, child)]):
            eventually(lambda: is_gone(victim), 300)

    def _freeze_broker(self):
        self._for_a_while(frozen([self._victim("broker")]))

    def _freeze_postgres(self):
        first = self._victim("postgres")
        self._for_a_while(frozen([first, *first.children()]))

    def _fail_over(self, url):
        self.stage.to_database.target = socket_of(url)
        self.stage.to_database.go_silent()

    def _back_up(self):
        """One that an earlier fault cuts short says so, and is taken again."""

        def backed_up():
            done = self.stage.service.run("backup", "-", text=False, timeout=900)
            assert done.returncode in (0, 2) and b"Traceback" not in done.stderr, done.stderr
            return done.returncode == 0

        eventually(backed_up, 300)

    def _for_a_while(self, trouble):
        with trouble:
            time.sleep(self.random.uniform(0.1, 0.5) * self.stage.silence)

    @contextmanager
    def _locked(self):
        with self._administer(f"BEGIN; LOCK {self.random.choice(LOCKED_TABLES)}") as connection:
            yield
            connection.close()

    @contextmanager
    def _read_only(self):
        def change(how):
            self._administer(f"ALTER SYSTEM {how}", "SELECT pg_reload_conf()").close()

        change("SET default_transaction_read_only = on")
        try:
            yield
        finally:
            change("RESET default_transaction_read_only")

    def _administer(self, *statements):
        """The connection that ran them, once the server has recovered from any earlier fault."""

        def attempt():
            with suppress(psycopg.OperationalError):
                connection = psycopg.connect(self.stage.database_url, autocommit=True)
                for statement in statements:
                    connection.execute(statement)
                return connection
            return None

        return eventually(attempt, 300)

    def _victim(self, part, child=False):
        """Waits while the part is down from an earlier fault."""
        place, service = self.random.random(), self.stage.service

        def found():
            with suppress(psutil.NoSuchProcess):
                if pid := self.stage.pid(part):
                    process = psutil.Process(pid)
                    # The id comes from a file, so make sure that it is still one of ours.
                    parent = process.parent()
                    ours = parent and (
                        parent.pid == service.process.pid or str(self.stage.servers.path) in parent.cmdline()
                    )
                    victims = [
                        each for each in (process.children() if child else [process]) if not is_gone(each)
                    ]
                    return ours and victims and victims[int(place * len(victims))]
            return None

        return eventually(found, 300)
