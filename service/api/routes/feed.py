"""The feed of ledger entries, findings, disputes' outcomes and alerts."""

from typing import Any

from flask import Response
from marshmallow import fields

from events.model.fields import Text
from service.api.answers import SOMETIMES, Answer, as_json
from service.api.backend import caller
from service.api.gate import EVERY_ROLE, allow
from service.api.paging import PageQuery
from service.api.parameters import about
from service.api.routing import Routes
from service.usecases.feed import DEFAULT_TYPES, TYPES, read_feed

routes = Routes("feed", "What the service decided, in order, for a wallet or a game server to follow.")


class FeedQuery(PageQuery):
    types = Text(
        64, load_default=",".join(DEFAULT_TYPES), metadata=about(f"With commas, any of {', '.join(TYPES)}.")
    )


class FeedItem(Answer):
    id = fields.String(metadata=about("The same whenever this item is read."))
    type = fields.String(metadata={"enum": list(TYPES)})
    room = fields.String(allow_none=True, metadata=about("Null in an alert that is about no one room."))
    at = fields.DateTime()
    match = fields.String(allow_none=True, metadata=SOMETIMES)
    seq = fields.Integer(allow_none=True, metadata=SOMETIMES)
    seat = fields.Integer(allow_none=True, metadata=SOMETIMES)
    player = fields.String(allow_none=True, metadata=SOMETIMES | about("Null in an entry of the house."))
    kind = fields.String(metadata=SOMETIMES)
    points = fields.Integer(metadata=SOMETIMES)
    reason = fields.String(allow_none=True, metadata=SOMETIMES)
    cause = fields.String(allow_none=True, metadata=SOMETIMES)
    code = fields.String(allow_none=True, metadata=SOMETIMES)
    rule = fields.String(metadata=SOMETIMES)
    dispute = fields.String(metadata=SOMETIMES)
    status = fields.String(metadata=SOMETIMES)
    ticket = fields.String(allow_none=True, metadata=SOMETIMES)
    alert = fields.String(metadata=SOMETIMES)
    server = fields.String(allow_none=True, metadata=SOMETIMES)
    count = fields.Integer(metadata=SOMETIMES | about("In a raised alert: matches, or seconds of lag."))
    recent = fields.Dict(metadata=SOMETIMES | about("In a raised `finding_rate` alert, beside `before`."))
    before = fields.Dict(metadata=SOMETIMES)
    text = fields.String(metadata=SOMETIMES | about("What a raised alert says."))
    text_zh = fields.String(metadata=SOMETIMES)


class FeedPage(Answer):
    items = fields.List(fields.Nested(FeedItem))
    next = fields.String(metadata=about("Never null: at the end, it is where to poll from."))
    more = fields.Boolean(metadata=about("Whether more items can be read at once."))


@routes.get("/feed")
@allow(EVERY_ROLE)
@routes.query(FeedQuery)
@routes.response(200, FeedPage)
def get_feed(query: dict[str, Any]) -> Response:
    """Every item of the types asked for, once each. A cursor from history that a restore lost is a 409."""
    return as_json(read_feed(caller(), query.get("after"), query["limit"], query["types"].split(",")))
