"""The feed of ledger entries and findings."""

from typing import Any

from flask import Response
from marshmallow import fields

from projections.ledger.feed import feed
from service.api.answers import SOMETIMES, Answer, as_json
from service.api.backend import database
from service.api.gate import EVERY_ROLE, allow, request_key
from service.api.paging import PageQuery
from service.api.parameters import about
from service.api.routing import Routes

routes = Routes("feed", "Ledger entries and findings, for a wallet or an alert to follow.")


class FeedItem(Answer):
    id = fields.String(metadata=about("The same whenever this item is read."))
    type = fields.String(metadata=about("`entry` or `finding`."))
    match = fields.String()
    room = fields.String()
    seq = fields.Integer()
    at = fields.DateTime()
    seat = fields.Integer(allow_none=True)
    player = fields.String(allow_none=True, metadata=about("Null in an entry of the room's house."))
    kind = fields.String(metadata=SOMETIMES)
    points = fields.Integer(metadata=SOMETIMES)
    reason = fields.String(allow_none=True, metadata=SOMETIMES)
    code = fields.String(metadata=SOMETIMES)
    rule = fields.String(metadata=SOMETIMES)


class FeedPage(Answer):
    items = fields.List(fields.Nested(FeedItem))
    next = fields.String(metadata=about("Never null: at the end, it is where to poll from."))
    more = fields.Boolean(metadata=about("Whether more items can be read at once."))


@routes.get("/feed")
@allow(EVERY_ROLE)
@routes.query(PageQuery)
@routes.response(200, FeedPage)
def get_feed(query: dict[str, Any]) -> Response:
    """Every entry and finding, once each. A cursor from history that a restore lost is a 409."""
    with database().snapshot() as connection:
        return as_json(feed(connection, request_key().rooms, query.get("after"), query["limit"]))
