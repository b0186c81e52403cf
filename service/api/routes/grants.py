"""Grants: points that an operator gives a player from the house."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from marshmallow import Schema, fields

from events.model.fields import Id, Text, Whole
from events.model.limits import MAX_POINTS
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import about
from service.api.routing import Routes
from service.usecases import grants

routes = Routes("grants", "Points given to a player from the house, such as goodwill.")


class NewGrant(Schema):
    id = Id(required=True, metadata=about("Your own, and new in this room: a retry with it pays nothing."))
    player = Id(required=True)
    points = Whole(1, MAX_POINTS, required=True)
    text = Text(required=True, metadata=about("The reason, which the player's ledger shows."))


class GrantReason(Schema):
    text = Text()


class GrantQuery(PageQuery):
    player = Id(metadata=about("An id or a display name."))


class GrantStep(Answer):
    at = fields.DateTime()
    key = fields.String()
    key_label = fields.String(allow_none=True)
    text = fields.String(allow_none=True)


class Grant(GrantStep):
    id = fields.String()
    room = fields.String()
    player = fields.String()
    name = fields.String(allow_none=True)
    points = fields.Integer()
    status = fields.String(metadata={"enum": ["granted", "reversed"]})
    reversal = fields.Nested(GrantStep, allow_none=True)


class GrantPosted(Grant):
    repeated = fields.Boolean(metadata=about("True if this had been done before, and nothing moved."))


@routes.get("/rooms/<room>/grants")
@allow(READERS)
@routes.query(GrantQuery)
@routes.response(200, page_of(Grant))
def get_grants(query: dict[str, Any], room: str) -> dict[str, Any]:
    """A room's grants, newest first."""
    before = position_in(query, tuple[datetime, str])
    found = grants.list_grants(caller(), room, query.get("player"), before, query["limit"] + 1)
    return paged(found, query, itemgetter("at", "id"))


@routes.post("/rooms/<room>/grants")
@allow(OPERATORS)
@routes.body(NewGrant)
@routes.response(200, GrantPosted)
def post_grant(body: dict[str, Any], room: str) -> dict[str, Any]:
    """Give a player points. The same again pays nothing; another grant under the same id is a 409."""
    return grants.grant(caller(), room, body["id"], body["player"], body["points"], body["text"])


@routes.post("/rooms/<room>/grants/<id>/reverse")
@allow(OPERATORS)
@routes.body(GrantReason, required=False)
@routes.response(200, GrantPosted)
def reverse_grant(body: dict[str, Any], room: str, id: str) -> dict[str, Any]:
    """Take a grant back. Doing so again takes nothing more."""
    return grants.reverse_grant(caller(), room, id, body.get("text"))
