"""Where a game server that has restarted goes on numbering a match."""

from typing import Any

from marshmallow import fields

from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import EVERY_ROLE, allow
from service.api.routing import Routes
from service.usecases.events import last_seq

routes = Routes("resuming", "Going on with a match after a restart.")


class LastSeq(Answer):
    match = fields.String()
    last_seq = fields.Integer()


@routes.get("/matches/<match>/last-seq")
@allow(EVERY_ROLE)
@routes.response(200, LastSeq)
def get_last_seq(match: str) -> dict[str, Any]:
    """The highest `seq` that is stored. It is all that a server's key may read of a match."""
    return {"match": match, "last_seq": last_seq(caller(), match)}
