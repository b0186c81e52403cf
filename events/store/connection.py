"""One connection to PostgreSQL: the settings that paipu relies on, and waits that can be given up."""

import secrets
import select
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from time import monotonic
from types import MappingProxyType
from typing import Any, Self, TypeVar

import psycopg
from psycopg import generators
from psycopg.abc import PQGen
from psycopg.conninfo import conninfo_to_dict
from psycopg.pq import TransactionStatus
from psycopg.rows import TupleRow

from events.store.archive.access import Archive
from events.store.deadlines import Deadlines

Result = TypeVar("Result")

# Each connection's application_name starts with this and a token, which finds its session behind any pooler.
NAME_PREFIX = "paipu "
NAME_LENGTH = len(NAME_PREFIX) + 12
SECONDS_TO_CONNECT = 5


class Connection(psycopg.Connection[TupleRow]):
    name = ""
    # When the present wait for the server began, or the last one.
    waiting_since = 0.0
    # Called ten times a second while a wait brings nothing. What it raises closes the connection.
    on_silence: Callable[["Connection"], None] | None = None
    # Behind a pooler, the settings that each transaction must make for itself.
    local_settings: bytes | None = None
    # Its pool's archive, and the lines last read from that, by match and file, until it goes back.
    archive = Archive(None)
    fetched: Mapping[tuple[int, int], list[bytes]] = MappingProxyType({})

    @classmethod
    def dial(cls, url: str, deadlines: Deadlines, timeout: float = SECONDS_TO_CONNECT) -> Self:
        """Whatever the address itself says of timeouts stands."""
        given, name = conninfo_to_dict(url), NAME_PREFIX + secrets.token_hex(6)
        options: dict[str, Any] = {
            "connect_timeout": max(round(timeout), 2),
            "tcp_user_timeout": round(deadlines.silence * 1000),
            "keepalives_idle": _quarter(deadlines),
            "keepalives_interval": _quarter(deadlines),
            "keepalives_count": 3,
        }
        options = {option: value for option, value in options.items() if option not in given}
        options["application_name"] = f"{name} {given.get('application_name') or ''}".strip()
        connection = cls.connect(url, autocommit=True, client_encoding="utf8", **options)
        connection.name = name
        return connection

    def configure(self, deadlines: Deadlines) -> None:
        """Whatever the server's defaults are, a write is acknowledged only once it is durable."""
        query = """
            SELECT pg_backend_pid(), current_setting('synchronous_commit'), current_setting('lock_timeout'),
                   set_config('TimeZone', 'UTC', false), set_config('DateStyle', 'ISO, YMD', false)
        """
        # PgBouncer carries those two with each client, and no others of ours.
        [(pid, durability, lock_timeout, *_)] = self.execute(query)
        settings = {
            "synchronous_commit": "on" if durability == "off" else durability,
            "jit": "off",
            "IntervalStyle": "postgres",
            "extra_float_digits": 1,
            "idle_in_transaction_session_timeout": round(deadlines.silence * 1000),
            "lock_timeout": round(deadlines.lock * 1000) if lock_timeout == "0" else lock_timeout,
        }
        # A pooler makes up the process id that it greets a client with.
        if pid != self.info.backend_pid:
            self.prepare_threshold = None
            self.local_settings = _sets("SET LOCAL", {"transaction_isolation": "read committed"} | settings)
            return
        keepalives = dict.fromkeys(("tcp_keepalives_idle", "tcp_keepalives_interval"), _quarter(deadlines))
        lasting = {"default_transaction_isolation": "read committed", "tcp_keepalives_count": 3}
        self.execute(_sets("SET", settings | keepalives | lasting))

    @contextmanager
    def transaction(self, *args: Any, **options: Any) -> Iterator[psycopg.Transaction]:
        outermost = self.pgconn.transaction_status == TransactionStatus.IDLE
        with super().transaction(*args, **options) as transaction:
            if outermost and self.local_settings:
                super().execute(self.local_settings)
            yield transaction
        # If the keepalive has found the connection dead, psycopg skips the commit without a word.
        if self.closed:
            raise psycopg.OperationalError("the connection was lost before the commit")

    def execute(self, *args: Any, **options: Any) -> psycopg.Cursor[TupleRow]:
        if self.local_settings and self.pgconn.transaction_status == TransactionStatus.IDLE:
            with self.transaction():
                return super().execute(*args, **options)
        return super().execute(*args, **options)

    def wait(self, gen: PQGen[Result], *args: Any, **options: Any) -> Result:
        """Every exchange of psycopg's with the server passes through here."""
        return super().wait(self._watched(gen), *args, **options)

    def _watched(self, steps: PQGen[Result]) -> PQGen[Result]:
        try:
            wanted = next(steps)
            while True:
                self.waiting_since = monotonic()
                while not (ready := (yield wanted)):
                    try:
                        if self.on_silence:
                            self.on_silence(self)
                    except psycopg.OperationalError:
                        self.pgconn.finish()
                        raise
                wanted = steps.send(ready)
        except StopIteration as end:
            result: Result = end.value
            return result
        except Exception as error:
            # A pooler adds its own error to a dying server's, and psycopg's COPY can't unpack the two.
            if self.broken and not isinstance(error, psycopg.Error):
                raise psycopg.OperationalError(
                    "the connection was lost in the middle of an answer"
                ) from error
            raise

    def has_news(self) -> bool:
        """Whether there is something to read. On an idle connection, that is the server hanging up."""
        poll = select.poll()
        poll.register(self.fileno(), select.POLLIN)
        return bool(poll.poll(0))

    def keep_transaction_alive(self) -> None:
        """For another thread: tell the server that this one's owner is busy, not gone."""
        if not self.lock.acquire(blocking=False):
            return
        try:
            # The owner meets the same failure at its next statement.
            with suppress(psycopg.Error):
                if self.pgconn.transaction_status == TransactionStatus.INTRANS:
                    self.pgconn.send_query(b"")
                    self.wait(generators.execute(self.pgconn))
        finally:
            self.lock.release()


def _quarter(deadlines: Deadlines) -> int:
    return max(round(deadlines.silence / 4), 1)


def _sets(verb: str, settings: dict[str, Any]) -> bytes:
    return "; ".join(f"{verb} {name} = '{value}'" for name, value in settings.items()).encode()
