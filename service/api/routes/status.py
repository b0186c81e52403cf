"""Whether the service is up, how far behind it is, and the matches that it can't go on with."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import fields
from prometheus_client import CONTENT_TYPE_LATEST

from events.model.fields import Id
from service.api.answers import SOMETIMES, Answer
from service.api.archive_schemas import ArchiveState
from service.api.backend import backend, caller
from service.api.gate import OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, Switch, about
from service.api.routing import Routes
from service.usecases import status

routes = Routes("status", "Health, backlog, alerts and metrics.", prefix="")


class Health(Answer):
    ready = fields.Boolean()


class AlertQuery(PageQuery, LanguageQuery):
    room = Id()
    standing = Switch(metadata=about("Only those not yet cleared, or only those cleared."))


class AlertRate(Answer):
    matches = fields.Integer()
    faulty_matches = fields.Integer()
    deals = fields.Integer()
    faulty_deals = fields.Integer()


class Alert(Answer):
    id = fields.String()
    kind = fields.String(metadata={"enum": list(status.KINDS)})
    room = fields.String(allow_none=True)
    server = fields.String(allow_none=True)
    code = fields.String(allow_none=True)
    raised_at = fields.DateTime()
    cleared_at = fields.DateTime(allow_none=True)
    text = fields.String()
    count = fields.Integer(metadata=SOMETIMES | about("Matches, or seconds of lag, when it was raised."))
    recent = fields.Nested(AlertRate, metadata=SOMETIMES)
    before = fields.Nested(AlertRate, metadata=SOMETIMES)


class StoreTrouble(Answer):
    cause = fields.String(metadata={"enum": list(status.CAUSES)})
    message = fields.String()


class WebhookDelivery(Answer):
    failures = fields.Integer(metadata=about("In a row; 0 while the receiver takes its pages."))
    error = fields.String(allow_none=True)
    delivered_at = fields.DateTime(allow_none=True)


class Status(Answer):
    backlog = fields.Integer()
    waiting = fields.Integer()
    set_aside = fields.Integer()
    oldest_work_seconds = fields.Float()
    oldest_unsealed_seconds = fields.Float()
    trouble = fields.Nested(StoreTrouble, allow_none=True, metadata=about("Why the store can't take events."))
    alerts = fields.List(fields.Nested(Alert), metadata=about("Those that stand, newest first."))
    more_alerts = fields.Boolean()
    webhook = fields.Nested(WebhookDelivery, allow_none=True)
    archive = fields.Nested(ArchiveState, metadata=SOMETIMES | about("If the store has one."))
    waiting_for_archive = fields.Integer(metadata=about("Matches with a late event to score."))


class Gap(Answer):
    first = fields.Integer()
    last = fields.Integer()


class WaitingMatch(Answer):
    match = fields.String()
    room = fields.String()
    missing_seq = fields.Integer(metadata=about("The first one missing."))
    missing = fields.List(fields.Nested(Gap))
    more_missing = fields.Boolean()


class SetAsideMatch(Answer):
    match = fields.String()
    room = fields.String()
    error = fields.String()


class QueuedMatch(Answer):
    match = fields.String()


@routes.get("/healthz")
@routes.response(200, Health)
def health() -> dict[str, bool]:
    """200 while the store can take events, else 503 with the cause."""
    status.check_health(backend().database)
    return {"ready": True}


@routes.get("/metrics")
@allow(READERS, all_rooms=True)
@routes.response(200, {"type": "string"}, content_type="text/plain")
def metrics() -> Response:
    """Metrics for Prometheus."""
    return Response(backend().metrics.exposition(backend().database), content_type=CONTENT_TYPE_LATEST)


@routes.get("/v1/status")
@allow(READERS)
@routes.query(LanguageQuery)
@routes.response(200, Status)
def get_status(query: dict[str, Any]) -> dict[str, Any]:
    """How many matches have work left, wait on a gap, or are set aside, and the alerts that stand."""
    return status.status(caller(), query["lang"])


@routes.get("/v1/alerts")
@allow(READERS)
@routes.query(AlertQuery)
@routes.response(200, page_of(Alert))
def get_alerts(query: dict[str, Any]) -> dict[str, Any]:
    """Alerts, cleared ones too, newest first."""
    rows = status.list_alerts(
        caller(),
        query["lang"],
        room=query.get("room"),
        standing=query.get("standing"),
        before=position_in(query, tuple[datetime, str]),
        limit=query["limit"] + 1,
    )
    return paged(rows, query, itemgetter("raised_at", "id"))


@routes.get("/v1/status/waiting")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(WaitingMatch))
def waiting(query: dict[str, Any]) -> dict[str, Any]:
    """The matches whose replay stopped at a gap."""
    rows = status.waiting_matches(caller(), position_in(query, int) or 0, query["limit"] + 1)
    return paged(rows, query, itemgetter("no"))


@routes.get("/v1/status/set-aside")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(SetAsideMatch))
def set_aside(query: dict[str, Any]) -> dict[str, Any]:
    """The matches that made a worker fail."""
    rows = status.set_aside_matches(caller(), position_in(query, int) or 0, query["limit"] + 1)
    return paged(rows, query, itemgetter("no"))


@routes.post("/v1/matches/<match>/retry")
@allow(OPERATORS)
@routes.response(202, QueuedMatch)
def retry(match: str) -> dict[str, str]:
    """Queue a match for the workers again."""
    return {"match": status.retry_match(caller(), match)}
