"""Making a share link, and the routes that it opens. They need no key, so they are outside /v1."""

from datetime import timedelta
from typing import Any

from flask import Response, request
from marshmallow import Schema, fields

from events.model.fields import Flag, Whole
from service.access import replays
from service.access.shares import make_share, open_share
from service.api.answers import Answer
from service.api.backend import database
from service.api.caching import as_kept_json
from service.api.gate import AUDITORS, allow, request_key
from service.api.paging import PageQuery
from service.api.parameters import about
from service.api.replays import KEPT, Deals, Frames, FramesQuery, page_of_deals
from service.api.routing import Routes
from service.api.sight import visible_match

routes = Routes("shares", "Links that open one match's closed deals, with no key.", prefix="")

DAY = 24 * 60 * 60


class ShareOrder(Schema):
    expires_in = Whole(1, 90 * DAY, load_default=7 * DAY, metadata=about("Seconds."))
    hide_names = Flag(load_default=False)


class ShareLink(Answer):
    token = fields.String()
    url = fields.String(metadata=about("The viewer's page for it."))
    expires_at = fields.DateTime()
    hide_names = fields.Boolean()


@routes.post("/v1/matches/<match>/shares")
@allow(AUDITORS)
@routes.body(ShareOrder, required=False)
@routes.response(201, ShareLink)
def share_match(body: dict[str, Any], match: str) -> dict[str, Any]:
    """Make a link. It stops working when it expires, or when this key is revoked."""
    lifetime = timedelta(seconds=body["expires_in"])
    with database().connection() as connection:
        found = visible_match(connection, match)
        token, share = make_share(connection, request_key(), found, lifetime, hide_names=body["hide_names"])
    url = f"{request.url_root}#/shared/{token}"
    return {"token": token, "url": url, "expires_at": share.expires_at, "hide_names": share.hide_names}


@routes.get("/shared/<token>/deals")
@routes.doc(responses=KEPT)
@routes.query(PageQuery)
@routes.response(200, Deals)
def get_shared_deals(query: dict[str, Any], token: str) -> Response:
    """The linked match's closed deals."""
    with database().connection() as connection:
        share, match = open_share(connection, token)
        deals = page_of_deals(connection, match, query, closed_only=True)
        return as_kept_json(replays.heading(connection, match, share) | deals)


@routes.get("/shared/<token>/frames")
@routes.doc(responses=KEPT)
@routes.query(FramesQuery)
@routes.response(200, Frames)
def get_shared_frames(query: dict[str, Any], token: str) -> Response:
    """One of them, move by move."""
    with database().connection() as connection:
        (share, match), language = open_share(connection, token), query.pop("lang")
        frames = replays.frames_for_link(connection, share, match, language, **query)
    return as_kept_json(frames)
