"""Events coming in from game servers."""

from flask import Response
from marshmallow import fields

from events.model.json_schema import event_json_schema
from service.api.answers import Answer, as_json
from service.api.backend import backend, caller
from service.api.bodies import events_in_body
from service.api.gate import EVERY_ROLE, SERVERS, allow, confirm_key
from service.api.openapi import EVENT_BODIES
from service.api.routing import Routes
from service.usecases import events

routes = Routes("events", "Sending events.")


class ReceiptSchema(Answer):
    stored = fields.Integer()
    repeated = fields.Integer()


@routes.post("/events")
@allow(SERVERS, confirms_key=True)
@routes.doc(requestBody={"required": True, "content": EVENT_BODIES})
@routes.response(200, ReceiptSchema)
def post_events() -> Response:
    """Store one event, an array of them, or one on each line.

    All or nothing, and answered after a durable commit. Sending the same events again is safe.
    """
    receipt = events.post_events(caller(), events_in_body(), confirm_key)
    backend().metrics.count_events(receipt)
    return as_json(receipt)


@routes.get("/events/schema")
@allow(EVERY_ROLE)
@routes.response(200, {"type": "object"})
def schema() -> Response:
    """The JSON Schema of one event."""
    return as_json(event_json_schema())
