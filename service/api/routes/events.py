"""Events coming in from game servers."""

from flask import Response, request
from marshmallow import fields

from events.model.json_schema import event_json_schema
from service.api.answers import SOMETIMES, Answer, as_json
from service.api.backend import backend
from service.api.gate import EVERY_ROLE, SERVERS, allow
from service.api.intake import take_events
from service.api.openapi import EVENT_BODIES
from service.api.parameters import about
from service.api.routing import Routes

routes = Routes("events", "Sending events.")


class ReceiptSchema(Answer):
    stored = fields.Integer()
    repeated = fields.Integer()
    expired = fields.Integer(
        metadata=SOMETIMES | about("Those of `repeated` whose match's play has expired.")
    )


@routes.post("/events")
@allow(SERVERS, confirms_key=True)
@routes.doc(requestBody={"required": True, "content": EVENT_BODIES})
@routes.response(200, ReceiptSchema)
def post_events() -> Response:
    """Store one event, an array of them, or one on each line.

    All or nothing, and answered after a durable commit. Sending the same events again is safe.
    """
    return as_json(take_events(backend(), request.environ))


@routes.get("/events/schema")
@allow(EVERY_ROLE)
@routes.response(200, {"type": "object"})
def schema() -> Response:
    """The JSON Schema of one event."""
    return as_json(event_json_schema())
