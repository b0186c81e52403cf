"""Disputes: opening one, its notes, and upholding, rejecting or reversing it."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.model.fields import Choice, Flag, Id, Several, Text, Whole
from events.model.limits import MAX_POINTS, MAX_SEQ, MAX_TEXT_LENGTH
from service.api.answers import SOMETIMES, Answer, as_json
from service.api.backend import caller
from service.api.gate import AUDITORS, EVERY_ROLE, OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, PeriodQuery, about
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import disputes, remedies
from service.usecases.disputes import STATUSES, STEP_NAMES

routes = Routes("disputes", "Disputes, and voiding a match.")

MAX_VERSION = 2**31 - 1


class CollusionResult(PeriodQuery):
    giver = Id(required=True)
    taker = Id(required=True)
    signal = Id(required=True)


class Complaint(Schema):
    match = Id(required=True, metadata=about("Its id or its replay code."))
    seq = Whole(
        1, MAX_SEQ, allow_none=True, metadata=about("Any event of the disputed deal; without it, every deal.")
    )
    text = Text(MAX_TEXT_LENGTH, required=True)
    player = Id(allow_none=True, load_default=None)
    void = Flag(load_default=False, metadata=about("Ask for the whole match to be voided."))
    ticket = Id(allow_none=True, metadata=about("The caller's own id for it: a retry gives the same case."))
    collusion = fields.Nested(CollusionResult, metadata=about("A result of the room's collusion report."))


class Complainant(Schema):
    player = Id(required=True, allow_none=True)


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


class Reversing(Grounds):
    dry_run = Flag(load_default=False)
    version = Whole(0, MAX_VERSION, metadata=about("That of the dry run seen."))


class DisputesQuery(PageQuery, SheetQuery):
    status = Choice(STATUSES, "status")
    match = Id(metadata=about("Its id or its replay code."))
    room = Id()
    player = Id(metadata=about("An id or a name."))
    ticket = Id()


class DisputeReceipt(Answer):
    id = fields.String()
    status = fields.String(metadata={"enum": list(STATUSES)})
    opened_at = fields.DateTime()
    match = fields.String()
    room = fields.String()
    seq = fields.Integer(allow_none=True, metadata=about("Null for the whole match."))
    player = fields.String(allow_none=True)
    ticket = fields.String(allow_none=True)


class DisputeReply(DisputeReceipt):
    text = fields.String(metadata=about("Fit to show the player."))
    points = fields.Integer(allow_none=True, metadata=about("What it has moved for `player`."))


class DisputeHeading(DisputeReceipt):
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
    key_label = fields.String(allow_none=True)
    text = fields.String(allow_none=True, metadata=about("A viewer gets none that staff wrote."))
    player = fields.String(allow_none=True, metadata=SOMETIMES)
    version = fields.Integer(allow_none=True, metadata=about("On a dry run: how far the ledger had got."))
    changes = fields.List(fields.Nested(DisputeChange))


class DisputeStanding(Answer):
    owed = fields.List(fields.Integer(), allow_none=True, metadata=about("`due` less `balance`, by seat."))
    corrected_by = fields.List(fields.String())
    voided_by = fields.String(allow_none=True)
    posted = fields.List(
        fields.Nested(DisputeChange), metadata=about("All that stands posted for this case.")
    )
    missing_seq = fields.Integer(allow_none=True, metadata=about("Play after this gap is not covered."))
    findings_elsewhere = fields.Integer(metadata=about("In the match's other deals."))


class Dispute(DisputeHeading):
    answer = fields.Dict(
        metadata=about(
            "The audit: `deal`, `deals`, `open`, `explanation` by language, `findings`, `unchecked`, "
            "`settlement`, `settlements`, `strays`, `notes`."
        )
    )
    renewed = fields.Boolean(metadata=about("Whether `answer` is newer than the opening."))
    standing = fields.Nested(DisputeStanding, allow_none=True)
    expired = fields.Boolean(metadata=SOMETIMES | about("True once the match's play is gone."))
    collusion = fields.Dict(allow_none=True)
    changes = fields.List(fields.Nested(DisputeChange), metadata=about("Those of the last step but notes."))
    version = fields.Integer(metadata=SOMETIMES | about("On a reversal's dry run."))
    steps = fields.List(fields.Nested(DisputeStep))


@routes.post("/disputes")
@allow(("server", *AUDITORS))
@routes.body(Complaint)
@routes.response(201, DisputeReceipt)
@routes.alt_response(
    200, schema=DisputeReceipt, description="The ticket's case, opened before.", success=True
)
def post_dispute(body: dict[str, Any]) -> Response:
    """Open a dispute. A server key gets these fields alone, and staff the whole `Dispute`."""
    case, new = disputes.open_dispute(caller(), disputes.Complaint(**body))
    return as_json((Dispute if "steps" in case else DisputeReceipt)().dump(case), 201 if new else 200)


@routes.get("/disputes")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(DisputesQuery)
@routes.response(200, page_of(DisputeHeading, "DisputePage"))
def get_disputes(query: dict[str, Any]) -> dict[str, Any] | Response:
    """Disputes, newest first."""
    if query["format"] != "json":
        return download(disputes.disputes_sheet(caller(), query), query["format"])
    before = position_in(query, tuple[datetime, str])
    rows = disputes.list_disputes(caller(), query, before, query["limit"] + 1)
    return paged(rows, query, itemgetter("opened_at", "id"))


@routes.get("/disputes/<id>")
@allow(READERS)
@routes.response(200, Dispute)
def get_dispute(id: str) -> dict[str, Any]:
    """A dispute and its steps."""
    return disputes.read_dispute(caller(), id)


@routes.get("/disputes/<id>/reply")
@allow(EVERY_ROLE)
@routes.query(LanguageQuery)
@routes.response(200, DisputeReply)
def get_reply(query: dict[str, Any], id: str) -> dict[str, Any]:
    """What to tell the player: what was checked, what was found and what moved."""
    return disputes.read_reply(caller(), id, query["lang"])


@routes.post("/disputes/<id>/notes")
@allow(AUDITORS)
@routes.body(Note)
@routes.response(200, Dispute)
def post_note(body: dict[str, str], id: str) -> dict[str, Any]:
    """Add a note."""
    return disputes.note(caller(), id, body["text"])


@routes.put("/disputes/<id>/player")
@allow(AUDITORS)
@routes.body(Complainant)
@routes.response(200, Dispute)
def put_complainant(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Correct who complains."""
    return disputes.reassign(caller(), id, body["player"])


@routes.post("/disputes/<id>/uphold")
@allow(AUDITORS)
@routes.body(Upholding, required=False)
@routes.response(200, Dispute)
def uphold_dispute(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Score what it covers anew and post the difference. An auditor may only make the dry run."""
    how = {"dry_run": body["dry_run"], "seen": body.get("version")}
    return remedies.uphold(caller(), id, body["points"], body["text"], **how)


@routes.post("/disputes/<id>/reject")
@allow(OPERATORS)
@routes.body(Grounds, required=False)
@routes.response(200, Dispute)
def reject_dispute(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Close a dispute, moving nothing."""
    return remedies.reject(caller(), id, body["text"])


@routes.post("/disputes/<id>/reverse")
@allow(OPERATORS)
@routes.body(Reversing, required=False)
@routes.response(200, Dispute)
def reverse_dispute(body: dict[str, Any], id: str) -> dict[str, Any]:
    """Take back what an upheld dispute posted, by opposite entries."""
    return remedies.reverse(caller(), id, body["text"], dry_run=body["dry_run"], seen=body.get("version"))
