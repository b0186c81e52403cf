"""The embedded broker, Redis or Valkey. It keeps nothing on disk: the work left is in PostgreSQL."""

import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from service.runtime import settings
from service.runtime.embedded import programs
from service.runtime.embedded.child import Child
from service.runtime.embedded.server import Server
from workers.frozen import FrozenProcesses


class Broker(Server):
    name = "broker"

    @property
    def socket_path(self) -> Path:
        return self.sockets / "socket"

    @property
    def url(self) -> str:
        return f"redis+socket://{self.socket_path}"

    def program(self) -> Path:
        return programs.broker(self.account)

    @contextmanager
    def prepared(self, program: Path, keeper_fd: int) -> Iterator[Child]:
        listening: list[str | Path] = [
            "--port",
            "0",
            "--unixsocket",
            self.socket_path,
            "--unixsocketperm",
            "700",
        ]
        yield Child(
            self.name,
            self.folder,
            [program, *listening, "--dir", self.sockets, "--save", "", "--appendonly", "no"],
            log=self.folder.log(self.name),
            options=self.account.process_options(),
            orphan_signal=signal.SIGTERM,
            before_start=self.make_sockets_folder,
            watch=FrozenProcesses(settings.silence_seconds()).kill_overdue,
        )

    def answers(self) -> bool:
        try:
            with socket.socket(socket.AF_UNIX) as connection:
                connection.settimeout(5)
                connection.connect(str(self.socket_path))
                connection.sendall(b"PING\r\n")
                return connection.recv(16).startswith(b"+PONG")
        except OSError:
            return False
