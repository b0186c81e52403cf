"""The API under gunicorn."""

import json
import logging
import os
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.gthread import ThreadWorker
from werkzeug.middleware.proxy_fix import ProxyFix

from service.api import create_app
from service.runtime import settings
from service.runtime.client_socket import ClientSocket, Turns

if TYPE_CHECKING:
    from wsgiref.types import WSGIApplication

# How many requests run at once in one process. One that waits on its client doesn't count.
THREADS = 8
CONNECTIONS = 1000
# Longer than the minute for which proxies keep an idle connection, so that it is they who close it.
KEEP_ALIVE_SECONDS = 75
# The most that gunicorn allows short of no limit. A Chinese character in an id takes nine bytes.
REQUEST_LINE_BYTES = 8190


class RootLogger(Logger):  # type: ignore[misc]
    """Leaves gunicorn's lines to the JSON handler. The API logs its own requests."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers.clear()
        self.error_log.setLevel(logging.NOTSET)
        self.error_log.propagate = True


def write_problem(client: socket.socket, status: int, reason: str, detail: str) -> None:
    """Answer a request that never reached the API, such as one with too long a path, as the API would."""
    body = json.dumps({"type": "about:blank", "title": reason, "status": status, "detail": detail or reason})
    head = f"HTTP/1.1 {status} {reason}\r\nConnection: close\r\nContent-Type: application/problem+json"
    util.write_nonblock(client, f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())


class TurnTakingWorker(ThreadWorker):  # type: ignore[misc]
    """gunicorn's own reads from a client with no deadline, on one of a few threads, and closes on its only
    loop. Here each connection in use has a thread, and it is turns at running that are few.
    """

    def get_thread_pool(self) -> ThreadPoolExecutor:
        self._turns, self._silence = Turns(THREADS), settings.silence_seconds()
        return ThreadPoolExecutor(CONNECTIONS)

    def enqueue_req(self, conn: Any) -> None:
        if not isinstance(conn.sock, ClientSocket):
            conn.sock = ClientSocket(conn.sock, self._turns, self._silence)
        super().enqueue_req(conn)

    def handle(self, conn: Any) -> Any:
        conn.sock.await_request()
        if not (kept := super().handle(conn)):
            conn.sock.linger_and_close()
        return kept

    def handle_request(self, req: Any, conn: Any) -> Any:
        conn.sock.begin_answer()
        try:
            return super().handle_request(req, conn)
        finally:
            conn.sock.end_answer()


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(
        self,
        listener: socket.socket,
        database_url: str,
        broker_url: str | None,
        workers: int,
        disk: Path | None = None,
    ) -> None:
        self._servers = database_url, broker_url, disk
        self._hops = settings.proxy_hops()
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": TurnTakingWorker,
            "worker_connections": CONNECTIONS,
            "threads": THREADS,
            "keepalive": KEEP_ALIVE_SECONDS,
            "graceful_timeout": settings.SECONDS_TO_FINISH,
            "limit_request_line": REQUEST_LINE_BYTES,
            "forwarded_allow_ips": "",
            "logger_class": RootLogger,
            "control_socket_disable": True,
            # A worker's heartbeat is a write to a file, which a busy disk would stall.
            "worker_tmp_dir": "/dev/shm" if os.access("/dev/shm", os.W_OK) else None,
        }
        # gunicorn answers in HTML, and has no setting for that.
        util.write_error = write_problem
        _allow_open_files(4 * CONNECTIONS)
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> "WSGIApplication":
        """Called in each worker after the fork, so that no connection is shared."""
        app = create_app(*self._servers)
        if self._hops:
            return ProxyFix(app, x_for=self._hops, x_proto=1, x_host=1)
        return app


def _allow_open_files(count: int) -> None:
    """The usual limit of 1,024 would run out before the connections do."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(count, hard)), hard))
