"""Whether a player's, or a room's, hands are what chance gives."""

from typing import Any

from marshmallow import fields

from events.games import GAME_NAMES
from events.model.fields import Choice, Id
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, Number, PeriodQuery, about
from service.api.routing import Routes
from service.usecases.fairness import MOST_AMONG, judge_dealing
from service.usecases.selection import Chosen

routes = Routes("fairness", "The prized cards that were dealt, against exact chance.")


class FairnessQuery(PageQuery, PeriodQuery, LanguageQuery):
    game = Choice(GAME_NAMES, "game")


class PlayerFairnessQuery(FairnessQuery):
    room = Id()
    among = Number(1, MOST_AMONG, metadata=about("How many players this one was picked from, for bad luck."))


class Comparison(Answer):
    player = fields.String(allow_none=True)
    name = fields.String(allow_none=True)
    seat = fields.Integer(allow_none=True, metadata=about("In place of a player: whoever sat there."))
    game = fields.String()
    prize = fields.String()
    prize_name = fields.String()
    hands = fields.Integer()
    observed = fields.Integer()
    expected = fields.Float()
    p_uncorrected = fields.Float()
    p_value = fields.Float()


Fairness = page_of(
    Comparison,
    "Fairness",
    verdict=fields.String(metadata={"enum": ["no_deals", "ordinary", "unusual"]}),
    text=fields.String(),
    p_value=fields.Float(metadata=about("Corrected for the number of comparisons.")),
    level=fields.Float(metadata=about("The `p_value` at or below which the verdict is `unusual`.")),
    deals=fields.Integer(),
    hands=fields.Integer(),
    players=fields.Integer(),
    comparisons=fields.Integer(),
    truncated=fields.Boolean(metadata=about("Whether there are older deals, which were not read.")),
    expired=fields.Integer(metadata=about("Matches that were left out, since their play has expired.")),
    tables=fields.List(fields.Nested(Comparison), metadata=about("The four hands of each deal together.")),
)


@routes.get("/players/<player>/fairness")
@allow(READERS)
@routes.query(PlayerFairnessQuery)
@routes.response(200, Fairness)
def get_player_fairness(query: dict[str, Any], player: str) -> dict[str, Any]:
    """One player's prizes in closed deals, the least likely first."""
    return _judged(query, query.get("room"), player)


@routes.get("/rooms/<room>/fairness")
@allow(READERS)
@routes.query(FairnessQuery)
@routes.response(200, Fairness)
def get_room_fairness(query: dict[str, Any], room: str) -> dict[str, Any]:
    """The same for every player and every seat of a room, and for the room as a whole."""
    return _judged(query, room, None)


def _judged(query: dict[str, Any], room: str | None, player: str | None) -> dict[str, Any]:
    start = max(position_in(query, int) or 0, 0)
    chosen = Chosen(room, query.get("game"), player, query.get("since"), query.get("until"))
    shown = judge_dealing(caller(), chosen, query["lang"], among=query.get("among", 1))
    return shown | paged(shown["items"][start:], query, lambda _: start + query["limit"])
