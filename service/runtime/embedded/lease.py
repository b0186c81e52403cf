"""A command's claim on an embedded server, which runs from the first lease until the last one ends."""

import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from events.refusals import Unavailable
from service.runtime.embedded.locks import Lock, is_held, is_shared
from service.runtime.embedded.server import Server

SECONDS_BETWEEN_LOOKS = 0.03
SECONDS_BEFORE_BLAMING_THE_DISK = 10
SECONDS_BEFORE_NOTICE = 20
# Recovery after a crash replays up to max_wal_size of log.
SECONDS_TO_ANSWER = 900


class Lease:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._keeper: subprocess.Popen[bytes] | None = None

    def keep_running(self) -> None:
        """Start the server's keeper unless there is one. Raises if the one that we started gave up."""
        server = self.server
        log = server.folder.log(server.name)
        if self._keeper:
            code = self._keeper.poll()
            if code is None:
                return
            self._keeper = None
            if code > 0:
                self._refuse_if_full()
                told = server.failure_file.read_text("utf-8") if server.failure_file.exists() else None
                raise Unavailable(told or f"The {server.name} process won't start. See {log}")
        with Lock(server.keeper_lock) as lock:
            if not lock.take():
                return
            server.failure_file.unlink(missing_ok=True)
            arguments = [server.name, str(server.folder.path), str(server.program()), str(lock.fd)]
            with log.open("ab") as output:
                self._keeper = subprocess.Popen(
                    [sys.executable, "-P", "-m", "service.runtime.embedded.keeper", *arguments],
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                    pass_fds=[lock.fd],
                    start_new_session=True,
                )

    def wait_until_ready(self) -> str:
        """The server's URL, once it answers."""
        server = self.server
        log = server.folder.log(server.name)
        self.keep_running()
        started, noticed = time.monotonic(), False
        while not (server.has_private_sockets() and server.answers()):
            waited = time.monotonic() - started
            if waited > SECONDS_BEFORE_BLAMING_THE_DISK:
                self._refuse_if_full()
            if waited > SECONDS_TO_ANSWER:
                raise Unavailable(f"The {server.name} process doesn't answer. See {log}")
            if waited > SECONDS_BEFORE_NOTICE and not noticed:
                print(f"Still waiting for {server.name} to start. Its log is {log}", file=sys.stderr)
                noticed = True
            time.sleep(SECONDS_BETWEEN_LOOKS)
            self.keep_running()
        return server.url

    def _refuse_if_full(self) -> None:
        """A server that a full disk has stopped can't even log why."""
        from events.store.trouble import DISK_FULL, DatabaseTrouble, is_full

        if is_full(self.server.folder.path):
            raise DatabaseTrouble(DISK_FULL, f"{self.server.name} can't start in {self.server.folder.path}")

    def wait_until_stopped(self) -> None:
        """The last to leave sees the server out, so that the folder can be copied as soon as paipu exits."""
        while is_held(self.server.keeper_lock):
            if is_shared(self.server.users_lock):
                return
            time.sleep(SECONDS_BETWEEN_LOOKS)
        if self._keeper:
            self._keeper.wait()


@contextmanager
def leased(server: Server) -> Iterator[Lease]:
    """The server is starting, or already up, when this is entered."""
    lease = Lease(server)
    with Lock(server.users_lock) as users:
        users.take(shared=True, wait=True)
        try:
            lease.keep_running()
            yield lease
        finally:
            users.release()
            lease.wait_until_stopped()
