"""What surrounds every request: its id, its line in the log and its place in the metrics."""

import logging
import re
import time
from collections.abc import Iterable
from random import randbytes
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication

from service.api.metrics import Metrics
from service.api.paths import restore_raw_path

# Where a request's facts are kept in its WSGI environment.
REQUEST_ID, ROUTE, KEY = "paipu.request_id", "paipu.route", "paipu.key"
# Too frequent for a line each, unless they fail.
QUIET_ROUTES = frozenset({"/v1/events", "/healthz", "/metrics"})

log = logging.getLogger("service.api")

_is_sane_id = re.compile(r"[A-Za-z0-9._:=+/-]{1,128}").fullmatch


class Traced:
    def __init__(self, app: WSGIApplication, metrics: Metrics) -> None:
        self._app = app
        self._metrics = metrics

    def __call__(self, environ: dict[str, Any], start_response: StartResponse) -> Iterable[bytes]:
        began = time.perf_counter()
        given = environ.get("HTTP_X_REQUEST_ID")
        request_id = environ[REQUEST_ID] = given if given and _is_sane_id(given) else randbytes(12).hex()
        restore_raw_path(environ)

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            headers.append(("X-Request-Id", request_id))
            if environ["REQUEST_METHOD"] == "GET":
                _add_missing(headers, {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"})
            self._note(environ, int(status[:3]), time.perf_counter() - began)
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def _note(self, environ: dict[str, Any], status: int, seconds: float) -> None:
        method, route = environ["REQUEST_METHOD"], environ.get(ROUTE)
        # Labels come only from our own rules, so that no caller can multiply them.
        self._metrics.count_request(method if route else "other", route or "other", status, seconds)
        idle_poll = method == "GET" and status == 204
        level = logging.DEBUG if idle_poll or (status < 400 and route in QUIET_ROUTES) else logging.INFO
        if log.isEnabledFor(level):
            key, path = environ.get(KEY), environ["PATH_INFO"]
            facts = {
                "request_id": environ[REQUEST_ID],
                "method": method,
                # Outside /v1 a path may hold a secret, as a share link's does. A query may hold a name.
                "path": path.encode("latin-1").decode(errors="replace") if path[:4] == "/v1/" else route,
                "status": status,
                "ms": round(seconds * 1000, 1),
                "key": key and key.id,
                "client": environ.get("REMOTE_ADDR"),
            }
            log.log(level, "request", extra=facts)


def _add_missing(headers: list[tuple[str, str]], defaults: dict[str, str]) -> None:
    present = {name.lower() for name, _ in headers}
    headers += [(name, value) for name, value in defaults.items() if name.lower() not in present]
