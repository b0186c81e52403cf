"""Expiries: the dry run of dropping old play, its result, and approving or cancelling it."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.model.fields import Flag, Id, Text
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import OPERATORS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, Switch, about
from service.api.routes.rescores import RescoreStep
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import expiries
from service.usecases.expiries import REASON_WORDS, REQUEST_SECONDS, STATUSES

routes = Routes("expiries", "Dropping the play of old matches.")


class ExpiryRequest(Schema):
    before = Text(64, required=True, metadata=about("RFC 3339, or a date in the room's time zone."))
    room = Id()
    delete_inherited = Flag(metadata=about("Also delete archive files that were written before a restore."))


class ExpiryMatchesQuery(PageQuery, SheetQuery, LanguageQuery):
    kept = Switch(metadata=about("Only the matches that stay; `false` gives the rest."))


class ExpiryOutcome(Answer):
    matches = fields.Integer(metadata=about("Those whose play goes."))
    events = fields.Integer()
    kept = fields.Dict(values=fields.Integer(), metadata=about("How many old matches stay, by reason."))
    files = fields.Integer(metadata=about("The archive's files that go."))
    lingering = fields.Integer(metadata=about("How many of `matches` lie in a file that stays."))
    inherited_files = fields.Integer(metadata=about("Spent files that stay, as written before a restore."))
    undeleted_files = fields.Integer(metadata=about("Spent files that are left for the next expiry."))


class Expiry(Answer):
    id = fields.String()
    status = fields.String(metadata={"enum": list(STATUSES)})
    before = fields.DateTime()
    rooms = fields.List(fields.String(), allow_none=True)
    delete_inherited = fields.Boolean()
    done = fields.Integer(allow_none=True, metadata=about("Matches so far, while `running` or `dropping`."))
    dry_run = fields.Nested(ExpiryOutcome, allow_none=True)
    result = fields.Nested(ExpiryOutcome, allow_none=True)
    steps = fields.List(fields.Nested(RescoreStep))


class ExpiryMatch(Answer):
    match = fields.String()
    room = fields.String()
    game = fields.String()
    last_at = fields.DateTime()
    events = fields.Integer()
    dropped = fields.Boolean()
    kept = fields.String(allow_none=True, metadata={"enum": [*REASON_WORDS, None]})
    message = fields.String(allow_none=True)


@routes.post("/expiries")
@allow(OPERATORS)
@routes.body(ExpiryRequest)
@routes.response(201, Expiry)
def post_expiry(body: dict[str, Any]) -> dict[str, Any]:
    """Start a dry run over the matches last played before a date. A large one is left `running`."""
    return expiries.carry_on(caller(), expiries.start_expiry(caller(), **body), REQUEST_SECONDS)


@routes.get("/expiries")
@allow(OPERATORS)
@routes.query(PageQuery)
@routes.response(200, page_of(Expiry))
def get_expiries(query: dict[str, Any]) -> dict[str, Any]:
    """Expiries, newest first."""
    listed = expiries.list_expiries(caller(), position_in(query, tuple[datetime, str]), query["limit"] + 1)
    return paged(listed, query, lambda shown: (shown["steps"][0]["at"], shown["id"]))


@routes.get("/expiries/<id>")
@allow(OPERATORS)
@routes.response(200, Expiry)
def get_expiry(id: str) -> dict[str, Any]:
    """An expiry's status, progress and totals."""
    return expiries.read_expiry(caller(), id)


@routes.get("/expiries/<id>/matches")
@allow(OPERATORS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(ExpiryMatchesQuery)
@routes.response(200, page_of(ExpiryMatch))
def get_expiry_matches(query: dict[str, Any], id: str) -> dict[str, Any] | Response:
    """The matches that it drops, and those that it keeps, with why."""
    kept, language = query.get("kept"), query["lang"]
    if query["format"] != "json":
        return download(expiries.matches_sheet(caller(), id, kept, language), query["format"])
    after_no = position_in(query, int) or 0
    listed = expiries.list_matches(caller(), id, kept, after_no, query["limit"] + 1, language)
    return paged(listed, query, itemgetter("no"))


@routes.post("/expiries/<id>/approve")
@allow(OPERATORS)
@routes.response(200, Expiry)
def approve_expiry(id: str) -> dict[str, Any]:
    """Drop for good what the dry run showed. A large one is left `dropping`."""
    expiries.approve(caller(), id)
    return expiries.carry_on(caller(), id, REQUEST_SECONDS)


@routes.post("/expiries/<id>/cancel")
@allow(OPERATORS)
@routes.response(200, Expiry)
def cancel_expiry(id: str) -> dict[str, Any]:
    """Stop an expiry, or withdraw its dry run."""
    return expiries.cancel(caller(), id)
