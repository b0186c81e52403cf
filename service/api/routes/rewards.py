"""A room's rewards and standings, and its prize plan."""

from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.games import GAME_NAMES
from events.languages import Sentence
from events.model.fields import Choice, Several, Whole
from events.model.limits import MAX_POINTS
from service.api.answers import SOMETIMES
from service.api.backend import caller
from service.api.gate import OPERATORS, READERS, allow
from service.api.paging import PageQuery, paged, position_in
from service.api.parameters import PeriodQuery, about
from service.api.reward_schemas import HouseShare, PlayerLine, PrizePlan
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import prizes
from service.usecases.prizes import MAX_MIN_MATCHES, MAX_PLACES
from service.usecases.rewards import MEASURES, Counting, read_rewards, rewards_sheet

routes = Routes("rewards", "What players won in a room, their standings, and the prizes for those.")

RANKING = Sentence("ranking", "排名依据")


class RewardsQuery(PageQuery, PeriodQuery, SheetQuery):
    game = Choice(GAME_NAMES, "game", metadata=about("Without it, both games together."))
    by = Choice(MEASURES, RANKING, metadata=about("Rank those who played by this. Without it, by id."))


class NewPlan(Schema):
    by = Choice(MEASURES, RANKING, required=True)
    prizes = Several(
        Whole(0, MAX_POINTS),
        Sentence("prizes", "奖励"),
        most=MAX_PLACES,
        required=True,
        metadata=about("By place. An empty list ends the plan."),
    )
    game = Choice(GAME_NAMES, "game", load_default=None, metadata=about("Without it, both games together."))
    min_matches = Whole(0, MAX_MIN_MATCHES, metadata=about("A player with fewer has no place."))


class Reward(PlayerLine):
    rank = fields.Integer(metadata=SOMETIMES | about("With `by`. Tied players share one, as in 1, 2, 2, 4."))
    due = fields.Integer()


class Rewards(HouseShare):
    room = fields.String()
    items = fields.List(fields.Nested(Reward))
    next = fields.String(allow_none=True)


class RoomPlan(PrizePlan):
    room = fields.String()


@routes.get("/rooms/<room>/rewards")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(RewardsQuery)
@routes.response(200, Rewards)
def get_rewards(query: dict[str, Any], room: str) -> dict[str, Any] | Response:
    """What each player won or lost in a period, and the house's share."""
    counting = Counting(*map(query.get, ("since", "until", "game", "by")))
    if query["format"] != "json":
        return download(rewards_sheet(caller(), room, counting), query["format"])
    after = position_in(query, tuple[int, str]) if counting.by else position_in(query, str)
    found = read_rewards(caller(), room, counting, after, query["limit"] + 1)
    position = itemgetter(counting.by, "player") if counting.by else itemgetter("player")
    return found | paged(found["items"], query, position)


@routes.get("/rooms/<room>/prizes")
@allow(READERS)
@routes.response(200, RoomPlan)
def get_plan(room: str) -> dict[str, Any]:
    """The room's prize plan."""
    return prizes.plan_of(caller(), room)


@routes.put("/rooms/<room>/prizes")
@allow(OPERATORS)
@routes.body(NewPlan)
@routes.response(200, RoomPlan)
def put_plan(body: dict[str, Any], room: str) -> dict[str, Any]:
    """Set the prizes that every statement closed from now on pays."""
    return prizes.set_plan(caller(), room, **body)


@routes.delete("/rooms/<room>/prizes")
@allow(OPERATORS)
@routes.response(204)
def delete_plan(room: str) -> None:
    """End the room's prizes. Those already paid stand."""
    prizes.end_plan(caller(), room)
