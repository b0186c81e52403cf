"""The process that keeps one embedded server running for as long as any command holds a lease on it.

It belongs to no one command, so an import can outlive the `serve` that it began under, and vice versa.
"""

import shutil
import signal
import sys
import time
from pathlib import Path

from events.refusals import Refusal, Unavailable
from service.runtime.embedded.broker import Broker
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.locks import Lock
from service.runtime.embedded.postgres import Postgres
from service.runtime.embedded.server import Server

SECONDS_BETWEEN_LOOKS = 0.05
# PostgreSQL's last checkpoint can be long on a slow disk.
SECONDS_TO_STOP = 120


def keep(server: Server, program: Path, keeper_fd: int) -> None:
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda received, _: signals.append(received))
    with Lock(server.users_lock) as users, server.prepared(program, keeper_fd) as child:
        try:
            # Once no lease is left this lock is ours, and a newcomer waits until the server has stopped.
            while not signals and not users.take():
                child.keep_running()
                if failure := child.failure():
                    raise Unavailable(failure)
                time.sleep(SECONDS_BETWEEN_LOOKS)
        finally:
            child.ask_to_stop()
            child.finish(time.monotonic() + SECONDS_TO_STOP)
            if server.has_private_sockets():
                shutil.rmtree(server.sockets)


def main(name: str, data: str, program: str, keeper_fd: str) -> None:
    folder = DataFolder(Path(data))
    server = Postgres(folder) if name == Postgres.name else Broker(folder)
    try:
        keep(server, Path(program), int(keeper_fd))
    except (Refusal, OSError) as error:
        folder.write_run_file(server.failure_file.name, str(error))
        raise SystemExit(2) from None


if __name__ == "__main__":
    main(*sys.argv[1:])
