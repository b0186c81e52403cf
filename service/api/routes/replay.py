"""A match as the viewer shows it: its list of deals, and each deal's frames."""

from typing import Any

from flask import Response
from marshmallow import ValidationError, validates_schema

from events.languages import Sentence
from events.model.limits import MAX_SEQ
from service.api.backend import caller
from service.api.caching import as_kept_json
from service.api.gate import READERS, allow
from service.api.parameters import Number, about
from service.api.replays import KEPT, Deals, DealsQuery, Frames, FramesQuery, deals_after, page_of_deals
from service.api.routing import Routes
from service.usecases import replays

routes = Routes("replay", "Replays, deal by deal, and following a match as it is played.")

MISSING = "Paipu-Missing-Seq"
NOTHING_YET = {
    204: {"description": f"Nothing has come after `after` yet. Behind a gap, `{MISSING}` says so."}
}


class FollowQuery(FramesQuery):
    after = Number(0, MAX_SEQ, metadata=about("Instead of `seq`: only what came after this event."))

    @validates_schema
    def one_place(self, query: dict[str, Any], **_: Any) -> None:
        if "seq" in query and "after" in query:
            raise ValidationError(
                Sentence("can't be given together with seq", "不能与 seq 同时给出"), "after"
            )


@routes.get("/matches/<match>/deals")
@allow(READERS)
@routes.doc(responses=KEPT)
@routes.query(DealsQuery)
@routes.response(200, Deals)
def get_deals(query: dict[str, Any], match: str) -> Response:
    """The match's deals, with their points and findings."""
    outline = replays.read_outline(
        caller(), match, query["lang"], deals_after(query), query["limit"] + 1, after_end=query["after_end"]
    )
    return as_kept_json(page_of_deals(outline, query))


@routes.get("/matches/<match>/frames")
@allow(READERS)
@routes.doc(responses=KEPT | NOTHING_YET)
@routes.query(FollowQuery)
@routes.response(200, Frames)
def get_frames(query: dict[str, Any], match: str) -> Response:
    """One deal, move by move. Of an open deal, a viewer gets what a spectator sees."""
    frames = replays.read_frames(caller(), match, query.pop("lang"), **query)
    if isinstance(frames, replays.NothingYet):
        return Response(status=204, headers={MISSING: str(frames.missing_seq)} if frames.missing_seq else {})
    return as_kept_json(frames)
