"""The API under gunicorn."""

import json
import logging
import os
import socket
from typing import TYPE_CHECKING, Any

from gunicorn import util
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from werkzeug.middleware.proxy_fix import ProxyFix

from service.api import create_app
from service.runtime import settings

if TYPE_CHECKING:
    from wsgiref.types import WSGIApplication

THREADS = 8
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


class WebServer(BaseApplication):  # type: ignore[misc]
    def __init__(
        self, listener: socket.socket, database_url: str, broker_url: str | None, workers: int
    ) -> None:
        self._urls = database_url, broker_url
        self._hops = settings.proxy_hops()
        self._options = {
            "bind": f"fd://{listener.detach()}",
            "workers": workers,
            "worker_class": "gthread",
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
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            # Older versions have no control socket to turn off.
            if name in self.cfg.settings:
                self.cfg.set(name, value)

    def load(self) -> "WSGIApplication":
        """Called in each worker after the fork, so that no connection is shared."""
        app = create_app(*self._urls)
        if self._hops:
            return ProxyFix(app, x_for=self._hops, x_proto=1, x_host=1)
        return app
