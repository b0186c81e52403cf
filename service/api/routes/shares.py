"""Share links, and the routes that they open. Those need no key, so they are outside /v1."""

from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any

import msgspec
from flask import Response, request
from marshmallow import Schema, fields

from events.model.fields import Flag, Whole
from service.api.answers import Answer
from service.api.backend import backend, caller
from service.api.caching import as_kept_json
from service.api.gate import allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import about
from service.api.replays import KEPT, Deals, DealsQuery, Frames, FramesQuery, deals_after, page_of_deals
from service.api.routing import Routes
from service.usecases import shares
from service.usecases.shares import SHARERS

routes = Routes("shares", "Links that open one match's closed deals, with no key.", prefix="")

DAY = 24 * 60 * 60


class ShareOrder(Schema):
    expires_in = Whole(1, 90 * DAY, load_default=7 * DAY, metadata=about("Seconds."))
    hide_names = Flag(load_default=False)


class Link(Answer):
    id = fields.String()
    expires_at = fields.DateTime()
    hide_names = fields.Boolean()
    created_by = fields.String(metadata=about("The key that made it."))
    withdrawn_at = fields.DateTime(allow_none=True)


class ShareLink(Link):
    token = fields.String(metadata=about("It is shown only here."))
    url = fields.String(metadata=about("The viewer's page for it."))
    closed_through = fields.Integer(metadata=about("The last `seq` that it opens as yet."))


@routes.post("/v1/matches/<match>/shares")
@allow(SHARERS)
@routes.body(ShareOrder, required=False)
@routes.response(201, ShareLink)
def share_match(body: dict[str, Any], match: str) -> dict[str, Any]:
    """Make a link. It stops working when it expires or is withdrawn, or when this key is revoked."""
    lifetime = timedelta(seconds=body["expires_in"])
    token, link, closed = shares.make_link(caller(), match, lifetime, hide_names=body["hide_names"])
    url = f"{request.url_root}#/shared/{token}"
    return msgspec.structs.asdict(link) | {"token": token, "url": url, "closed_through": closed}


@routes.get("/v1/matches/<match>/shares")
@allow(SHARERS)
@routes.query(PageQuery)
@routes.response(200, page_of(Link))
def list_shares(query: dict[str, Any], match: str) -> dict[str, Any]:
    """The match's links that have not expired."""
    rows = shares.list_links(caller(), match, position_in(query, tuple[datetime, str]), query["limit"] + 1)
    return paged(rows, query, attrgetter("expires_at", "id"))


@routes.delete("/v1/matches/<match>/shares/<id>")
@allow(SHARERS)
@routes.response(204)
def withdraw_share(match: str, id: str) -> None:
    """Withdraw one link, given by its id or its token."""
    shares.withdraw_link(caller(), match, id)


@routes.get("/shared/<token>/deals")
@routes.doc(responses=KEPT)
@routes.query(DealsQuery)
@routes.response(200, Deals)
def get_shared_deals(query: dict[str, Any], token: str) -> Response:
    """The linked match's closed deals."""
    outline = shares.read_outline(
        backend().database,
        token,
        query["lang"],
        deals_after(query),
        query["limit"] + 1,
        after_end=query["after_end"],
    )
    return as_kept_json(page_of_deals(outline, query))


@routes.get("/shared/<token>/frames")
@routes.doc(responses=KEPT)
@routes.query(FramesQuery)
@routes.response(200, Frames)
def get_shared_frames(query: dict[str, Any], token: str) -> Response:
    """One of them, move by move."""
    return as_kept_json(shares.read_frames(backend().database, token, query.pop("lang"), **query))
