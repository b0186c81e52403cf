"""The embedded PostgreSQL: making its cluster, and the settings that it runs with."""

import os
import shutil
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from events.refusals import Unavailable
from service.runtime.embedded import programs
from service.runtime.embedded.child import Child
from service.runtime.embedded.memory import usable_bytes
from service.runtime.embedded.server import Server

# With no TCP listener the port only names the socket. It is spelled out so that PGPORT can't move it.
PORT = 5432


class Postgres(Server):
    name = "postgres"

    @property
    def url(self) -> str:
        return f"postgresql://paipu@/paipu?host={self.sockets}&port={PORT}"

    def program(self) -> Path:
        """A cluster opens only with the major version that made it."""
        if not self._has_cluster():
            return programs.postgres(self.account)
        version = self.folder.cluster / "PG_VERSION"
        major = version.read_text(errors="replace").strip() if version.exists() else ""
        if not major.isdecimal():
            raise Unavailable(
                f"{self.folder.cluster} is not a PostgreSQL cluster: it has no valid PG_VERSION."
            )
        return programs.postgres(self.account, int(major))

    @contextmanager
    def prepared(self, program: Path, keeper_fd: int) -> Iterator[Child]:
        if not self._has_cluster():
            self._make_cluster(program, keeper_fd)
        self.account.own(self.folder.cluster)
        flags = [f"--{name}={value}" for name, value in self._settings().items()]
        with self.account.way_to(self.folder.cluster) as (cluster, fds):
            yield Child(
                self.name,
                self.folder,
                [program, "-D", cluster, *flags],
                log=self.folder.log(self.name),
                options=self.account.process_options(),
                fds=fds,
                stop_signal=self._stop_signal,
                orphan_signal=signal.SIGINT,
                before_start=self._clear_stale_files,
            )

    def answers(self) -> bool:
        from psycopg import pq

        return pq.PGconn.ping(f"{self.url}&connect_timeout=5".encode()) == pq.Ping.OK

    def _stop_signal(self) -> signal.Signals:
        # SIGINT, the "fast" shutdown, writes a checkpoint, but PostgreSQL 15 hangs if it comes during
        # recovery from a crash. SIGQUIT stops at once, and the next start recovers.
        return signal.SIGINT if self.answers() else signal.SIGQUIT

    def _has_cluster(self) -> bool:
        return self.folder.cluster.exists() and any(self.folder.cluster.iterdir())

    def _make_cluster(self, program: Path, keeper_fd: int) -> None:
        """It is made aside and renamed, so a cluster is whole or absent."""
        draft = self.folder.cluster.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        self.account.own(draft)
        with self.account.way_to(draft) as (path, fds):
            choices = [
                "-U",
                "paipu",
                "--encoding=UTF8",
                "--locale=C",
                "--auth-local=trust",
                "--auth-host=reject",
            ]
            steps: list[tuple[list[str | Path], str]] = [
                ([program.with_name("initdb"), "-D", path, *choices], ""),
                (
                    [program, "--single", "-D", path, "--exit_on_error=on", "postgres"],
                    "CREATE DATABASE paipu\n",
                ),
            ]
            for command, given in steps:
                # Holding the keeper's lock, an orphaned initdb keeps the next one from starting beside it.
                done = self.account.run(command, given=given, fds=[keeper_fd, *fds])
                if done.returncode != 0:
                    raise Unavailable(f"Couldn't make the database in {draft}:\n{done.stderr.strip()}")
        draft.rename(self.folder.cluster)
        parent = os.open(self.folder.path, os.O_RDONLY)
        os.fsync(parent)
        os.close(parent)

    def _clear_stale_files(self) -> None:
        # No earlier server is alive by now, but PostgreSQL would take a zombie or a reused pid for one.
        (self.folder.cluster / "postmaster.pid").unlink(missing_ok=True)
        self.make_sockets_folder()

    def _settings(self) -> dict[str, object]:
        megabytes = usable_bytes() >> 20
        return {
            "listen_addresses": "",
            "port": PORT,
            "unix_socket_directories": self.sockets,
            "fsync": "on",
            "synchronous_commit": "on",
            "max_connections": 300,
            "shared_buffers": f"{min(max(megabytes // 8, 32), 2048)}MB",
            "effective_cache_size": f"{megabytes // 2}MB",
            "work_mem": "16MB",
            "maintenance_work_mem": f"{min(max(megabytes // 16, 16), 256)}MB",
            # Bulk loads would otherwise force a checkpoint, and its full-page writes, every few seconds.
            "max_wal_size": "4GB",
            "checkpoint_timeout": "15min",
            "random_page_cost": 1.1,
            # Compiling a query takes longer than any of ours runs.
            "jit": "off",
            "timezone": "UTC",
            "log_timezone": "UTC",
        }
