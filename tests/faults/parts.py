"""Real parts to go wrong with: PgBouncer, a small disk, frozen processes and clients that stall."""

import shutil
import socket
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
from psycopg.conninfo import conninfo_to_dict

from service.runtime.embedded.account import Account
from tests.processes import eventually

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")
NO_PGBOUNCER = "PgBouncer is not installed"
POOLER_SETTINGS = """
[databases]
* = host={host} port={port} user={user}
[pgbouncer]
unix_socket_dir = {folder}
listen_port = 6432
auth_type = any
pool_mode = transaction
server_round_robin = 1
server_login_retry = 1
max_client_conn = 1000
"""


@contextmanager
def pgbouncer(database_url):
    """The same database's URL through a PgBouncer in transaction mode."""
    account, parts = Account.for_cluster(), conninfo_to_dict(database_url)
    with tempfile.TemporaryDirectory(prefix="paipu-pooler-", dir="/tmp") as folder:
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(POOLER_SETTINGS.format(folder=folder, **parts))
        account.own(Path(folder))
        with subprocess.Popen([PGBOUNCER, "--quiet", settings], **account.process_options()) as process:
            try:
                eventually(Path(folder, ".s.PGSQL.6432").exists)
                yield f"postgresql://paipu@/{parts['dbname']}?host={folder}&port=6432"
            finally:
                process.kill()


class Disk:
    """A tmpfs at `path`, if this user may mount one. It takes memory only for what it holds."""

    ROOMY = "8g"

    def __init__(self, path):
        self.path = path
        path.mkdir()
        self.mounted = self._mount("-t", "tmpfs", "-o", f"size={self.ROOMY}", "paipu-test")

    @contextmanager
    def full(self):
        eventually(lambda: self._mount("-o", f"remount,size={shutil.disk_usage(self.path).used}"))
        try:
            yield
        finally:
            assert self._mount("-o", f"remount,size={self.ROOMY}")

    def close(self):
        if self.mounted:
            subprocess.run(["umount", "--lazy", self.path], check=True)

    def _mount(self, *arguments):
        found = shutil.which("mount")
        return (
            bool(found)
            and subprocess.run([found, *arguments, self.path], capture_output=True).returncode == 0
        )


@contextmanager
def frozen(processes):
    try:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.suspend()
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


def server_processes(database_url):
    """Every process of the embedded PostgreSQL at this address."""
    with psycopg.connect(database_url) as connection:
        first = psutil.Process(connection.info.backend_pid).parent()
    return [first, *first.children()]


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


@contextmanager
def stalled_clients(service, count):
    """Connections that stop in the middle of a request: by turns its head, its body, and a chunk."""
    head = f"POST /v1/events HTTP/1.1\r\nHost: paipu\r\nAuthorization: Bearer {service.key}\r\n"
    starts = [
        head,
        f"{head}Content-Length: 99\r\n\r\n{{",
        f"{head}Transfer-Encoding: chunked\r\n\r\nff\r\n{{",
    ]
    with ExitStack() as stack:
        clients = []
        for number in range(count):
            clients.append(stack.enter_context(socket.create_connection(("127.0.0.1", service.port), 120)))
            clients[-1].sendall(starts[number % len(starts)].encode())
        yield clients
