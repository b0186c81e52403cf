"""Inferring the options that a stored room was played under."""

from typing import Any

from marshmallow import fields

from events.games import GAME_NAMES
from events.model.fields import Choice, Id
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import AUDITORS, allow
from service.api.parameters import LanguageQuery, PeriodQuery, about
from service.api.routing import Routes
from service.usecases.inferences import STATUSES, read_inference, start_inference

routes = Routes("inferences", "Finding out which options a room's matches were played under.")


class InferenceRequest(PeriodQuery):
    room = Id(required=True)
    game = Choice(GAME_NAMES, "game")


class InferredOptions(Answer):
    room = fields.String()
    game = fields.String()
    options = fields.Dict(metadata=about("Every option, as a match_started would give it."))
    undecided = fields.List(fields.String(), metadata=about("Options of which another value fits as well."))
    findings_before = fields.Integer()
    findings_after = fields.Integer()
    fit = fields.String(metadata={"enum": ["good", "bad"]})
    matches = fields.Integer()
    sampled = fields.Integer(metadata=about("The matches that `evidence` and `undecided` go by."))
    other_options = fields.Integer(metadata=about("Matches recorded with other options than most are."))
    changes = fields.Dict(metadata=about("The options that differ from the recorded ones, or the defaults."))
    change = fields.Dict(allow_none=True, metadata=about("When the rules changed midway, and how."))
    evidence = fields.List(fields.Dict())
    findings = fields.List(fields.Dict(), metadata=about("The first 100 that remain."))


class Inference(Answer):
    id = fields.String()
    status = fields.String(metadata={"enum": list(STATUSES)})
    room = fields.String()
    game = fields.String(allow_none=True)
    since = fields.DateTime(allow_none=True)
    until = fields.DateTime(allow_none=True)
    asked_at = fields.DateTime()
    set_aside = fields.Integer(metadata=about("Matches that were not read, since they are set aside."))
    expired = fields.Integer(metadata=about("Matches that were not read, since their play has expired."))
    results = fields.List(fields.Nested(InferredOptions))


@routes.post("/inferences")
@allow(AUDITORS)
@routes.body(InferenceRequest)
@routes.response(201, Inference)
def post_inference(body: dict[str, Any]) -> dict[str, Any]:
    """Have a worker infer the options of the room's matches that began in the period. It changes nothing."""
    started = start_inference(caller(), body["room"], body.get("game"), body.get("since"), body.get("until"))
    return read_inference(caller(), started, "en")


@routes.get("/inferences/<id>")
@allow(AUDITORS)
@routes.query(LanguageQuery)
@routes.response(200, Inference)
def get_inference(query: dict[str, Any], id: str) -> dict[str, Any]:
    """Its status, and once it is ready a result for each game."""
    return read_inference(caller(), id, query["lang"])
