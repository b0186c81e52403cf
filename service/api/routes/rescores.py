"""Re-scorings: starting one, reading its result, and approving, cancelling or reversing it."""

from datetime import datetime
from operator import itemgetter
from typing import Any, get_args

from flask import Response
from marshmallow import fields

from events.files.sheets import SHEET_FORMATS
from events.games import GAME_NAMES
from events.model.fields import Choice, Id, Several
from events.store.selection import Selection
from projections.matches.names import with_names
from projections.rescoring.job import Job, Status, describe, find_job, finished_job, list_jobs
from projections.rescoring.planning import Reason
from projections.rescoring.results import CHANGES_BY, LEFT_ALONE, View
from service.api.answers import SOMETIMES, Answer, as_sheet, file_responses
from service.api.backend import database, waker
from service.api.gate import AUDITORS, OPERATORS, READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import PeriodQuery, about, period_in
from service.api.routing import Routes
from service.api.sight import check_room, visible_match
from workers.jobs import approve
from workers.jobs.rescore import start_job

routes = Routes("rescores", "Scoring many matches anew.")

MAX_NAMED_MATCHES = 10_000


class RescoreRequest(PeriodQuery):
    room = Id()
    game = Choice(GAME_NAMES, "game")
    player = Id()
    matches = Several(Id(), "matches", 1, MAX_NAMED_MATCHES)
    options = fields.Dict(load_default=dict, metadata=about("Overrides of the rule options."))


class ResultQuery(PageQuery):
    format = Choice(
        ("json", *SHEET_FORMATS), "format", load_default="json", metadata=about("A sheet is not paged.")
    )


class ChangesQuery(ResultQuery):
    by = Choice(CHANGES_BY, "grouping", load_default="unit")


class RescoreResult(Answer):
    changed = fields.Integer(metadata=about("Matches whose figures differ."))
    left_alone = fields.Integer(metadata=about("Matches left alone, whole or in part."))
    gained = fields.Integer()
    lost = fields.Integer()


class RescoreStep(Answer):
    step = fields.String()
    at = fields.DateTime()
    key = fields.String(allow_none=True)


class Rescore(Answer):
    id = fields.String()
    status = fields.String(metadata={"enum": list(get_args(Status))})
    selection = fields.Dict()
    options = fields.Dict()
    total = fields.Integer()
    done = fields.Integer()
    seconds_left = fields.Float(allow_none=True)
    result = fields.Nested(RescoreResult, allow_none=True)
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
    reason = fields.String(metadata={"enum": list(get_args(Reason))})
    message = fields.String()


@routes.post("/rescores")
@allow(AUDITORS)
@routes.body(RescoreRequest, required=False)
@routes.response(201, Rescore)
def post_rescore(body: dict[str, Any]) -> dict[str, Any]:
    """Start a dry run over the selected matches."""
    room, matches = body.get("room"), body.get("matches")
    if room is not None:
        check_room(room)
    with database().connection() as connection:
        for match in matches or ():
            visible_match(connection, match)
        span = period_in(connection, body, room)
    rooms = request_key().narrowed(room)
    selection = Selection(rooms, body.get("game"), body.get("player"), span.since, span.until, matches)
    job = start_job(database(), selection, body["options"], request_key().id)
    waker().wake("rescore")
    return _shown(job)


@routes.get("/rescores")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(Rescore))
def get_rescores(query: dict[str, Any]) -> dict[str, Any]:
    """Re-scorings, newest first."""
    before = position_in(query, tuple[datetime, str])
    with database().snapshot() as connection:
        jobs = list_jobs(connection, request_key().rooms, before, query["limit"] + 1)
        return paged(jobs, query, lambda job: (job.started.at, job.id), lambda job: describe(connection, job))


@routes.get("/rescores/<id>")
@allow(READERS)
@routes.response(200, Rescore)
def get_rescore(id: str) -> dict[str, Any]:
    """A re-scoring's status, progress and totals."""
    with database().snapshot() as connection:
        return describe(connection, find_job(connection, id, request_key().rooms))


@routes.get("/rescores/<id>/changes")
@allow(READERS)
@routes.doc(responses=file_responses(*SHEET_FORMATS))
@routes.query(ChangesQuery)
@routes.response(200, page_of(RescoreChange))
def get_changes(query: dict[str, Any], id: str) -> dict[str, Any] | Response:
    """The points before and after, and the rules that make the difference."""
    return _result(CHANGES_BY[query["by"]], query, id, f"by-{query['by']}")


@routes.get("/rescores/<id>/left-alone")
@allow(AUDITORS)
@routes.doc(responses=file_responses(*SHEET_FORMATS))
@routes.query(ResultQuery)
@routes.response(200, page_of(LeftAlone))
def get_left_alone(query: dict[str, Any], id: str) -> dict[str, Any] | Response:
    """The matches and units that the job won't touch, and why."""
    return _result(LEFT_ALONE, query, id, "left-alone")


@routes.post("/rescores/<id>/approve")
@allow(OPERATORS)
@routes.response(200, Rescore)
def approve_rescore(id: str) -> dict[str, Any]:
    """Post the dry run's adjustments, unless the ledger has moved since."""
    return _shown(approve.approve(database(), id, request_key().id, request_key().rooms))


@routes.post("/rescores/<id>/cancel")
@allow(AUDITORS)
@routes.response(200, Rescore)
def cancel_rescore(id: str) -> dict[str, Any]:
    """Stop a job, or drop its dry run."""
    return _shown(approve.cancel(database(), id, request_key().id, request_key().rooms))


@routes.post("/rescores/<id>/reverse")
@allow(OPERATORS)
@routes.response(200, Rescore)
def reverse_rescore(id: str) -> dict[str, Any]:
    """Take back what an approved job posted, by opposite entries."""
    return _shown(approve.reverse(database(), id, request_key().id, request_key().rooms))


def _shown(job: Job) -> dict[str, Any]:
    with database().connection() as connection:
        return describe(connection, job)


def _result(view: View, query: dict[str, Any], job_id: str, name: str) -> dict[str, Any] | Response:
    with database().connection() as connection:
        job = finished_job(connection, job_id, request_key().rooms)
        if query["format"] == "json":
            rows = view.page(connection, job.id, position_in(query, view.position), query["limit"] + 1)
            page = paged(rows, query, itemgetter(0), itemgetter(1))
            return page if view is LEFT_ALONE else page | {"items": with_names(connection, page["items"])}
    return as_sheet(
        f"rescore-{job.id}-{name}", query["format"], view.columns, view.sheet_rows(database(), job.id)
    )
