"""`POST /v1/events`, answered ahead of Flask's dispatch, which costs as much as storing a live move does."""

from collections.abc import Iterable
from functools import partial
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Flask

from service.api.backend import Backend
from service.api.bodies import JSON, events_in_body
from service.api.gate import Gate, confirm_key
from service.api.tracing import KEY
from service.usecases import events
from service.usecases.caller import Caller

PATH = "/v1/events"


def take_events(backend: Backend, environ: WSGIEnvironment) -> events.Receipt:
    """The route's work, for a request that the gate has admitted."""
    caller = Caller(environ[KEY], backend.database, backend.waker.wake)
    receipt = events.post_events(caller, events_in_body(environ), partial(confirm_key, environ))
    backend.metrics.count_events(receipt)
    return receipt


class Intake:
    """It has the route's own gate and work, and Flask words its refusals. Other requests pass on to Flask."""

    def __init__(self, app: Flask, gate: Gate, backend: Backend) -> None:
        self._app, self._dispatch = app, app.wsgi_app
        self._gate = gate
        self._backend = backend
        self._rule, _ = app.url_map.bind("").match(PATH, "POST", return_rule=True)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ["PATH_INFO"] != PATH or environ["REQUEST_METHOD"] != "POST" or environ.get("QUERY_STRING"):
            return self._dispatch(environ, start_response)
        try:
            self._gate.admit_to(self._rule, environ)
            body = msgspec.json.encode(take_events(self._backend, environ)) + b"\n"
        except Exception as error:
            with self._app.request_context(environ):
                return self._app.make_response(self._app.handle_user_exception(error))(
                    environ, start_response
                )
        start_response("200 OK", [("Content-Type", JSON), ("Content-Length", str(len(body)))])
        return [body]
