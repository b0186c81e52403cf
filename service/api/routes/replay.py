"""A match as the viewer shows it: its list of deals, and each deal's frames."""

from typing import Any

from flask import Response
from marshmallow import ValidationError, validates_schema

from events.model.limits import MAX_SEQ
from service.access import replays
from service.api.backend import database
from service.api.caching import as_kept_json
from service.api.gate import READERS, allow, request_key
from service.api.paging import PageQuery
from service.api.parameters import Number, about
from service.api.replays import KEPT, Deals, Frames, FramesQuery, page_of_deals
from service.api.routing import Routes
from service.api.sight import visible_match

routes = Routes("replay", "Replays, deal by deal, and following a match as it is played.")


class FollowQuery(FramesQuery):
    after = Number(0, MAX_SEQ, metadata=about("Instead of `seq`: only what came after this event."))

    @validates_schema
    def one_place(self, query: dict[str, Any], **_: Any) -> None:
        if "seq" in query and "after" in query:
            raise ValidationError("can't be given together with seq", "after")


@routes.get("/matches/<match>/deals")
@allow(READERS)
@routes.doc(responses=KEPT)
@routes.query(PageQuery)
@routes.response(200, Deals)
def get_deals(query: dict[str, Any], match: str) -> Response:
    """The match's deals, with their points and findings."""
    with database().connection() as connection:
        found = visible_match(connection, match)
        answer = replays.heading(connection, found) | page_of_deals(connection, found, query)
    return as_kept_json(answer | {"sees_open_deals": request_key().sees_open_deals})


@routes.get("/matches/<match>/frames")
@allow(READERS)
@routes.doc(responses=KEPT | {204: {"description": "Nothing has come after `after` yet."}})
@routes.query(FollowQuery)
@routes.response(200, Frames)
def get_frames(query: dict[str, Any], match: str) -> Response:
    """One deal, move by move. Of an open deal, a viewer gets what a spectator sees."""
    with database().connection() as connection:
        found, language = visible_match(connection, match), query.pop("lang")
        frames = replays.frames_for_key(connection, request_key(), found, language, **query)
    return Response(status=204) if frames is None else as_kept_json(frames)
