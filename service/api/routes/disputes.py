"""Disputes: opening one, its notes, and upholding, rejecting or reversing it."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from marshmallow import Schema, fields

from events.model.fields import Choice, Flag, Id, Several, Text, Whole
from events.model.limits import MAX_POINTS, MAX_SEQ, MAX_TEXT_LENGTH
from events.refusals import Forbidden, Invalid
from events.store.matches import find_match
from projections.disputes.case import STATUSES, Case, find_case, list_cases
from projections.disputes.showing import STEP_NAMES, describe, heading
from projections.matches.names import with_names
from service.api.answers import Answer
from service.api.backend import database
from service.api.gate import AUDITORS, OPERATORS, READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import about
from service.api.routing import Routes
from service.api.sight import guard_open_deal, visible_match
from service.usecases.disputes import Desk

routes = Routes("disputes", "Disputes, and voiding a match.")

MAX_VERSION = 2**31 - 1


class Complaint(Schema):
    match = Id(required=True)
    seq = Whole(1, MAX_SEQ, metadata=about("Any event of the disputed deal. Needed unless `void`."))
    text = Text(MAX_TEXT_LENGTH, required=True)
    player = Id(allow_none=True, load_default=None)
    void = Flag(load_default=False, metadata=about("Ask for the whole match to be voided."))


class Note(Schema):
    text = Text(MAX_TEXT_LENGTH, required=True)


class Grounds(Schema):
    text = Text(MAX_TEXT_LENGTH, allow_none=True, load_default=None)


class Upholding(Grounds):
    points = Several(
        Whole(-MAX_POINTS, MAX_POINTS),
        "figures",
        4,
        4,
        allow_none=True,
        load_default=None,
        metadata=about("What the deal should have paid, by seat; without it, what the rules give."),
    )
    dry_run = Flag(load_default=False)
    version = Whole(0, MAX_VERSION, metadata=about("That of the dry run seen; else this key's latest."))


class DisputesQuery(PageQuery):
    status = Choice(STATUSES, "status")
    match = Id()
    room = Id()
    player = Id()


class DisputeHeading(Answer):
    id = fields.String()
    status = fields.String(metadata={"enum": list(STATUSES)})
    opened_at = fields.DateTime()
    match = fields.String()
    room = fields.String()
    seq = fields.Integer()
    player = fields.String(allow_none=True)
    name = fields.String(allow_none=True)
    text = fields.String()
    void = fields.Boolean()


class DisputeChange(Answer):
    seq = fields.Integer(metadata=about("The event that closed the deal or quit."))
    account = fields.String(metadata={"enum": ["player", "house"]})
    player = fields.String(allow_none=True)
    before = fields.Integer()
    points = fields.Integer()
    after = fields.Integer()


class DisputeStep(Answer):
    step = fields.String(metadata={"enum": list(STEP_NAMES.values())})
    at = fields.DateTime()
    key = fields.String()
    text = fields.String(allow_none=True)
    version = fields.Integer(allow_none=True, metadata=about("On a dry run: how far the ledger had got."))
    changes = fields.List(fields.Nested(DisputeChange))


class Dispute(DisputeHeading):
    answer = fields.Dict(
        metadata=about(
            "The audit at the opening: `deal`, `explanation` by language, `findings`, `settlement`."
        )
    )
    changes = fields.List(fields.Nested(DisputeChange), metadata=about("Those of the last step but notes."))
    steps = fields.List(fields.Nested(DisputeStep))


@routes.post("/disputes")
@allow(AUDITORS)
@routes.body(Complaint)
@routes.response(201, Dispute)
def post_dispute(body: dict[str, Any]) -> dict[str, Any]:
    """Open a dispute, with the audit's answer attached."""
    if "seq" not in body and not body["void"]:
        raise Invalid("seq: is required, unless the whole match is to be voided", field="seq")
    with database().connection() as connection:
        match = visible_match(connection, body["match"])
    return _shown(_desk().open(match, body.get("seq", 1), body["text"], body["player"], void=body["void"]))


@routes.get("/disputes")
@allow(READERS)
@routes.query(DisputesQuery)
@routes.response(200, page_of(DisputeHeading, "DisputePage"))
def get_disputes(query: dict[str, Any]) -> dict[str, Any]:
    """Disputes, newest first."""
    before = position_in(query, tuple[datetime, str])
    with database().connection() as connection:
        cases = list_cases(connection, query, request_key().rooms, before, query["limit"] + 1)
        rows = with_names(connection, list(map(heading, cases)))
    return paged(rows, query, itemgetter("opened_at", "id"))


@routes.get("/disputes/<id>")
@allow(READERS)
@routes.response(200, Dispute)
def get_dispute(id: str) -> dict[str, Any]:
    """A dispute and its steps."""
    with database().connection() as connection:
        case = find_case(connection, id, request_key().rooms)
    return _shown(case)


@routes.post("/disputes/<id>/notes")
@allow(AUDITORS)
@routes.body(Note)
@routes.response(200, Dispute)
def post_note(body: dict[str, str], id: str) -> dict[str, Any]:
    """Add a note."""
    return _shown(_desk().note(id, body["text"]))


@routes.post("/disputes/<id>/uphold")
@allow(AUDITORS)
@routes.body(Upholding, required=False)
@routes.response(200, Dispute)
def uphold_dispute(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Score the deal anew and post the difference. An auditor may only make the dry run."""
    if not body["dry_run"] and request_key().role not in OPERATORS:
        raise Forbidden("upholding needs the role operator; an auditor may send dry_run: true")
    how = {"dry_run": body["dry_run"], "seen": body.get("version")}
    return _shown(_desk().uphold(id, body["points"], body["text"], **how))


@routes.post("/disputes/<id>/reject")
@allow(OPERATORS)
@routes.body(Grounds, required=False)
@routes.response(200, Dispute)
def reject_dispute(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Close a dispute, moving nothing."""
    return _shown(_desk().reject(id, body["text"]))


@routes.post("/disputes/<id>/reverse")
@allow(OPERATORS)
@routes.body(Grounds, required=False)
@routes.response(200, Dispute)
def reverse_dispute(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Take back what an upheld dispute posted, by opposite entries."""
    return _shown(_desk().reverse(id, body["text"]))


def _desk() -> Desk:
    return Desk(database(), request_key().id, request_key().rooms)


def _shown(case: Case) -> dict[str, Any]:
    with database().connection() as connection:
        match = find_match(connection, case.opened.match)
        guard_open_deal(connection, match, case.opened.seq)
        return with_names(connection, [describe(case, match)])[0]
