"""Events coming in from game servers."""

from flask import Response
from marshmallow import fields

from events.model.json_schema import event_json_schema
from events.store.append import Receipt, append_many, append_one
from service.api.answers import Answer, as_json
from service.api.backend import backend
from service.api.bodies import events_in_body
from service.api.gate import EVERY_ROLE, SERVERS, allow, confirm_key, request_key
from service.api.openapi import EVENT_BODIES
from service.api.routing import Routes

routes = Routes("events", "Sending events.")

ONE_STORED = Receipt(stored=1)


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
    served, key, batch = backend(), request_key(), events_in_body()
    if append_one(served.database, batch, key.rooms, key.id):
        receipt = ONE_STORED
    else:
        confirm_key()
        receipt = append_many(served.database, batch, key.rooms)
    if receipt.stored:
        served.waker.wake("score")
    served.metrics.count_events(receipt)
    return as_json(receipt)


@routes.get("/events/schema")
@allow(EVERY_ROLE)
@routes.response(200, {"type": "object"})
def schema() -> Response:
    """The JSON Schema of one event."""
    return as_json(event_json_schema())
