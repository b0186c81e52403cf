"""Re-scorings: starting one, reading its result, and approving, cancelling or reversing it."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.games import GAME_NAMES
from events.model.fields import Choice, Id, Several
from service.api.answers import SOMETIMES, Answer
from service.api.backend import caller
from service.api.gate import AUDITORS, OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, PeriodQuery, Switch, about
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import approvals, rescores
from service.usecases.rescores import GROUPINGS, LEFT, REASONS, STATUSES
from service.usecases.selection import Chosen

routes = Routes("rescores", "Scoring many matches anew.")

MAX_NAMED_MATCHES = 10_000


class RescoreRequest(PeriodQuery):
    room = Id()
    game = Choice(GAME_NAMES, "game")
    player = Id(metadata=about("An id or a name."))
    matches = Several(Id(), "matches", 1, MAX_NAMED_MATCHES, metadata=about("Ids or replay codes."))
    options = fields.Dict(load_default=dict, metadata=about("Overrides of the rule options."))


class PostingQuery(Schema):
    wait = Switch(
        load_default=True, metadata=about("False answers 202 at once, and leaves it to the workers.")
    )


class RescoresQuery(PageQuery, LanguageQuery):
    pass


class ChangesQuery(PageQuery, SheetQuery):
    by = Choice(GROUPINGS, "grouping", load_default="unit")


class LeftAloneQuery(PageQuery, SheetQuery, LanguageQuery):
    pass


class RescoreResult(Answer):
    changed = fields.Integer(metadata=about("Matches whose figures differ."))
    left_alone = fields.Integer(metadata=about("Matches left alone, whole or in part."))
    gained = fields.Integer(metadata=about("Summed deal by deal; `effects` has what balances move by."))
    lost = fields.Integer()


class BalanceMoves(Answer):
    rise = fields.Integer(metadata=about("How far players' balances go up, in all."))
    fall = fields.Integer()


class RescoreEffects(BalanceMoves):
    waiting = fields.Integer(metadata=about("Matches that wait on a gap."))
    prizes = fields.List(
        fields.Dict(),
        metadata=about(
            "Closed prizes that would have gone otherwise, none of which is moved: "
            "`room`, `statement`, `first_day`, `player`, `name`, `paid`, `would_be`."
        ),
    )


class RescorePosting(Answer):
    step = fields.String(metadata={"enum": ["approve", "reverse"]})
    done = fields.Integer()
    total = fields.Integer()
    refusal = fields.Dict(
        allow_none=True, metadata=about("Why nothing was posted: `detail`, `match`, `seq`.")
    )


class RescoreStep(Answer):
    step = fields.String()
    at = fields.DateTime()
    key = fields.String(allow_none=True)
    key_label = fields.String(allow_none=True)


class Rescore(Answer):
    id = fields.String()
    status = fields.String(metadata={"enum": list(STATUSES)})
    selection = fields.Dict()
    options = fields.Dict()
    total = fields.Integer()
    done = fields.Integer()
    seconds_left = fields.Float(allow_none=True)
    waits_for = fields.String(metadata=SOMETIMES | about("The archive's trouble, if that holds it up."))
    result = fields.Nested(RescoreResult, allow_none=True)
    effects = fields.Nested(RescoreEffects, allow_none=True)
    posting = fields.Nested(RescorePosting, allow_none=True)
    steps = fields.List(fields.Nested(RescoreStep))


class RescoreChange(Answer):
    match = fields.String(metadata=SOMETIMES)
    seq = fields.Integer(metadata=SOMETIMES)
    deal = fields.Integer(metadata=SOMETIMES)
    player = fields.String()
    name = fields.String(allow_none=True)
    matches = fields.Integer(metadata=SOMETIMES)
    before = fields.Integer()
    after = fields.Integer()
    difference = fields.Integer()
    due_before = fields.Integer()
    rules = fields.List(fields.String())


class LeftAlone(Answer):
    match = fields.String()
    seq = fields.Integer()
    reason = fields.String(metadata={"enum": list(REASONS)})
    message = fields.String()


left_to_the_workers = routes.alt_response(
    202, schema=Rescore, description="It is being posted.", success=True
)


@routes.post("/rescores")
@allow(AUDITORS)
@routes.body(RescoreRequest, required=False)
@routes.response(201, Rescore)
def post_rescore(body: dict[str, Any]) -> dict[str, Any]:
    """Start a dry run over the selected matches."""
    options = body.pop("options")
    return rescores.start_rescoring(caller(), Chosen(**body), options)


@routes.get("/rescores")
@allow(READERS)
@routes.query(RescoresQuery)
@routes.response(200, page_of(Rescore))
def get_rescores(query: dict[str, Any]) -> dict[str, Any]:
    """Re-scorings, newest first."""
    before = position_in(query, tuple[datetime, str])
    listed = rescores.list_rescorings(caller(), before, query["limit"] + 1, query["lang"])
    return paged(listed, query, lambda shown: (shown["steps"][0]["at"], shown["id"]))


@routes.get("/rescores/<id>")
@allow(READERS)
@routes.query(LanguageQuery)
@routes.response(200, Rescore)
def get_rescore(query: dict[str, Any], id: str) -> dict[str, Any]:
    """A re-scoring's status, progress and totals."""
    return rescores.read_rescoring(caller(), id, query["lang"])


@routes.get("/rescores/<id>/changes")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(ChangesQuery)
@routes.response(200, page_of(RescoreChange))
def get_changes(query: dict[str, Any], id: str) -> dict[str, Any] | Response:
    """The points before and after, and the rules that make the difference."""
    return _result(id, query["by"], query)


@routes.get("/rescores/<id>/left-alone")
@allow(AUDITORS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(LeftAloneQuery)
@routes.response(200, page_of(LeftAlone))
def get_left_alone(query: dict[str, Any], id: str) -> dict[str, Any] | Response:
    """The matches and units that it won't touch, and why."""
    return _result(id, LEFT, query)


@routes.post("/rescores/<id>/approve")
@allow(OPERATORS)
@routes.query(PostingQuery)
@routes.response(200, Rescore)
@left_to_the_workers
def approve_rescore(query: dict[str, bool], id: str) -> tuple[dict[str, Any], int]:
    """Post the dry run's adjustments, unless the ledger has moved since."""
    return approvals.approve(caller(), id, wait=query["wait"]), 200 if query["wait"] else 202


@routes.post("/rescores/<id>/cancel")
@allow(AUDITORS)
@routes.response(200, Rescore)
def cancel_rescore(id: str) -> dict[str, Any]:
    """Stop a re-scoring, or drop its dry run."""
    return approvals.cancel(caller(), id)


@routes.get("/rescores/<id>/reversal")
@allow(AUDITORS)
@routes.response(200, BalanceMoves)
def get_reversal(id: str) -> dict[str, int]:
    """What reversing an approved re-scoring would move now, with the deals that came after it."""
    return approvals.preview_reversal(caller(), id)


@routes.post("/rescores/<id>/reverse")
@allow(OPERATORS)
@routes.query(PostingQuery)
@routes.response(200, Rescore)
@left_to_the_workers
def reverse_rescore(query: dict[str, bool], id: str) -> tuple[dict[str, Any], int]:
    """Take back what an approved re-scoring posted, by opposite entries."""
    return approvals.reverse(caller(), id, wait=query["wait"]), 200 if query["wait"] else 202


def _result(rescoring_id: str, by: str, query: dict[str, Any]) -> dict[str, Any] | Response:
    language = query.get("lang", "en")
    if query["format"] != "json":
        return download(rescores.result_sheet(caller(), rescoring_id, by, language), query["format"])
    view = rescores.result_view(by, language)
    after = position_in(query, view.position)
    rows = rescores.read_result(caller(), rescoring_id, view, after, query["limit"] + 1)
    return paged(rows, query, itemgetter(0), itemgetter(1))
