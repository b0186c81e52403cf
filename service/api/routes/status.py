"""Whether the service is up, how far behind it is, and the matches that it can't go on with."""

from collections.abc import Callable
from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import fields
from prometheus_client import CONTENT_TYPE_LATEST

from service.api.answers import Answer
from service.api.backend import backend, database, waker
from service.api.gate import OPERATORS, READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.routing import Routes
from service.api.sight import visible_match
from workers.queue import backlog, work

routes = Routes("status", "Health, backlog and metrics.", prefix="")


class Health(Answer):
    ready = fields.Boolean()


class Status(Answer):
    backlog = fields.Integer()
    waiting = fields.Integer()
    set_aside = fields.Integer()
    oldest_work_seconds = fields.Float()
    oldest_unsealed_seconds = fields.Float()


class WaitingMatch(Answer):
    match = fields.String()
    room = fields.String()
    missing_seq = fields.Integer()


class SetAsideMatch(Answer):
    match = fields.String()
    room = fields.String()
    error = fields.String()


class QueuedMatch(Answer):
    match = fields.String()


@routes.get("/healthz")
@routes.response(200, Health)
def health() -> dict[str, bool]:
    """200 while the database answers, else 503."""
    with database().connection() as connection:
        connection.execute("SELECT 1")
    return {"ready": True}


@routes.get("/metrics")
@allow(READERS, all_rooms=True)
@routes.response(200, {"type": "string"}, content_type="text/plain")
def metrics() -> Response:
    """Metrics for Prometheus."""
    return Response(backend().metrics.exposition(database()), content_type=CONTENT_TYPE_LATEST)


@routes.get("/v1/status")
@allow(READERS)
@routes.response(200, Status)
def status() -> backlog.Status:
    """How many matches have work left, wait on a gap, or are set aside."""
    with database().connection() as connection:
        return backlog.status(connection, request_key().rooms)


@routes.get("/v1/status/waiting")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(WaitingMatch))
def waiting(query: dict[str, Any]) -> dict[str, Any]:
    """The matches whose replay stopped at a gap."""
    return _held_up(backlog.waiting, query)


@routes.get("/v1/status/set-aside")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(SetAsideMatch))
def set_aside(query: dict[str, Any]) -> dict[str, Any]:
    """The matches that made a worker fail."""
    page = _held_up(backlog.set_aside, query)
    if not request_key().sees_open_deals:
        # An error's own words may quote a hand.
        page["items"] = [item | {"error": item["error"].partition(":")[0]} for item in page["items"]]
    return page


@routes.post("/v1/matches/<match>/retry")
@allow(OPERATORS)
@routes.response(202, QueuedMatch)
def retry(match: str) -> dict[str, str]:
    """Queue a match for the workers again."""
    with database().connection() as connection:
        work.retry(connection, visible_match(connection, match).no)
    waker().wake("score")
    return {"match": match}


def _held_up(read: Callable[..., list[dict[str, Any]]], query: dict[str, Any]) -> dict[str, Any]:
    with database().connection() as connection:
        rows = read(connection, request_key().rooms, position_in(query, int) or 0, query["limit"] + 1)
    return paged(rows, query, itemgetter("no"))
