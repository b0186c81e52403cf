"""Whether two players of a room cheat together."""

from typing import Any

from marshmallow import fields

from events.games import GAME_NAMES
from events.model.fields import Choice, Id
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import AUDITORS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, PeriodQuery, about
from service.api.routing import Routes
from service.usecases.collusion import rank_pairs
from service.usecases.selection import Chosen

routes = Routes("collusion", "Players' choices, against the cards that they should not have known.")


class CollusionQuery(PageQuery, PeriodQuery, LanguageQuery):
    game = Choice(GAME_NAMES, "game")
    player = Id(metadata=about("Only the pairs that this player is one of; an id or a name."))


class ExampleMove(Answer):
    match = fields.String()
    seq = fields.Integer()


class FavourCount(Answer):
    chances = fields.Integer()
    favours = fields.Integer()


class Measure(Answer):
    favour = fields.String()
    deals = fields.Integer(metadata=about("The deals in which the giver had such a chance."))
    p_uncorrected = fields.Float()
    pair = fields.Nested(FavourCount)
    giver_to_others = fields.Nested(FavourCount)
    others_to_taker = fields.Nested(FavourCount)


class Together(Answer):
    matches = fields.Integer()
    deals = fields.Integer()
    giver_points = fields.Integer()
    taker_points = fields.Integer()


class Pair(Answer):
    giver = fields.String()
    taker = fields.String()
    giver_name = fields.String(allow_none=True)
    taker_name = fields.String(allow_none=True)
    game = fields.String()
    signal = fields.String(metadata=about("`feeding`, `soft_play` or `shared_hands`."))
    suspicious = fields.Boolean()
    enough = fields.Boolean(metadata=about("False if there is too little to tell."))
    p_value = fields.Float(metadata=about("Corrected for all the room's comparisons."))
    text = fields.String()
    examples = fields.List(fields.Nested(ExampleMove))
    measures = fields.List(fields.Nested(Measure))
    together = fields.Nested(Together, metadata=about("Context only: tables shared, and net points there."))


Collusion = page_of(
    Pair,
    "Collusion",
    verdict=fields.String(metadata={"enum": ["too_little", "nothing_found", "suspicious"]}),
    text=fields.String(),
    level=fields.Float(metadata=about("The `p_value` at or below which a pair is `suspicious`.")),
    deals=fields.Integer(),
    comparisons=fields.Integer(),
    truncated=fields.Boolean(metadata=about("Whether there are older deals, which were not read.")),
    expired=fields.Integer(metadata=about("Matches that were left out, since their play has expired.")),
    behind=fields.Integer(metadata=about("Matches whose latest play is not in this answer yet.")),
)


@routes.get("/rooms/<room>/collusion")
@allow(AUDITORS)
@routes.query(CollusionQuery)
@routes.response(200, Collusion)
def get_collusion(query: dict[str, Any], room: str) -> dict[str, Any]:
    """A room's pairs of players, the least likely first. Each is a lead to review, never a verdict."""
    chosen = Chosen(room, query.get("game"), query.get("player"), query.get("since"), query.get("until"))
    start = max(position_in(query, int) or 0, 0)
    ranked = rank_pairs(caller(), chosen, query["lang"], start=start, limit=query["limit"] + 1)
    return ranked | paged(ranked["items"], query, lambda _: start + query["limit"])
