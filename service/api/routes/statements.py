"""Rooms' statements: closing one, reading them, and their schedule."""

from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.languages import Sentence
from events.model.fields import Choice, Flag
from events.refusals import NotFound
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, about
from service.api.problems import request_language
from service.api.reward_schemas import HouseShare, PlayerLine, PrizePlan
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import statements
from service.usecases.statements import LENGTHS

routes = Routes("statements", "Closed days, weeks and months of a room.")

# How long a request to close may spend on scoring the room's queued play.
SCORING_SECONDS = 15
LENGTH = Sentence("length", "结算周期")
NO_DAY = Sentence("expected a date such as 2026-12-24", "应为 2026-12-24 这样的日期")


class Closing(Schema):
    length = Choice(LENGTHS, LENGTH, metadata=about("For the room's first statement; `day` without it."))
    day = fields.Date(
        error_messages={"invalid": NO_DAY, "null": NO_DAY},
        metadata=about("Any day of the period; without it, the last period that has ended."),
    )


class Scheduling(Schema):
    length = Choice(LENGTHS, LENGTH)
    automatic = Flag(required=True)


class StatementQuery(SheetQuery, LanguageQuery):
    pass


class Schedule(Answer):
    length = fields.String(allow_none=True)
    automatic = fields.Boolean()


class StatementHeading(HouseShare):
    room = fields.String()
    number = fields.Integer()
    length = fields.String(metadata={"enum": list(LENGTHS)})
    first_day = fields.Date(metadata=about("The first that it covers."))
    last_day = fields.Date()
    time_zone = fields.String()
    since = fields.DateTime()
    until = fields.DateTime()
    closed_at = fields.DateTime()
    key = fields.String(allow_none=True)
    plan = fields.Nested(PrizePlan, allow_none=True, metadata=about("The one that it was closed under."))
    unscored = fields.Integer(
        metadata=about("Matches that waited on a gap, or were set aside, at its closing.")
    )


class StatementLine(PlayerLine):
    carried = fields.Integer(metadata=about("The part of `points` from entries timed before the period."))


class PrizePaid(Answer):
    player = fields.String()
    name = fields.String(allow_none=True)
    place = fields.Integer()
    tied = fields.Integer(metadata=about("How many players have this place."))
    figure = fields.Integer(metadata=about("What they were ranked by."))
    points = fields.Integer()
    text = fields.String()


class HeldUpMatch(Answer):
    match = fields.String()
    missing_seq = fields.Integer(allow_none=True)
    set_aside = fields.Boolean()


class Statement(StatementHeading):
    items = fields.List(fields.Nested(StatementLine))
    awarded = fields.List(fields.Nested(PrizePaid))
    held_up = fields.List(fields.Nested(HeldUpMatch), metadata=about("The newest 100 of the `unscored`."))


@routes.get("/rooms/<room>/statements")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(StatementHeading, "StatementPage", schedule=fields.Nested(Schedule)))
def get_statements(query: dict[str, Any], room: str) -> dict[str, Any]:
    """A room's statements, newest first, and its schedule."""
    found = statements.list_statements(caller(), room, position_in(query, int), query["limit"] + 1)
    return found | paged(found["items"], query, itemgetter("number"))


@routes.post("/rooms/<room>/statements")
@allow(OPERATORS)
@routes.body(Closing, required=False)
@routes.response(200, Statement)
def post_statement(body: dict[str, Any], room: str) -> dict[str, Any]:
    """Close a period, and any still open before it, and pay their prizes. Closing it again gives the same."""
    length, day = body.get("length"), body.get("day")
    return statements.close(caller(), room, length, day, request_language(), SCORING_SECONDS)


@routes.get("/rooms/<room>/statements/<number>")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(StatementQuery)
@routes.response(200, Statement)
def get_statement(query: dict[str, str], room: str, number: str) -> dict[str, Any] | Response:
    """One statement, whole."""
    if not (number.isascii() and number.isdigit()):
        raise NotFound(statements.NO_STATEMENT.fill(room, repr(number)))
    if query["format"] != "json":
        return download(statements.statement_sheet(caller(), room, int(number)), query["format"])
    return statements.read_statement(caller(), room, int(number), request_language())


@routes.put("/rooms/<room>/statement-schedule")
@allow(OPERATORS)
@routes.body(Scheduling)
@routes.response(200, Schedule)
def put_schedule(body: dict[str, Any], room: str) -> dict[str, Any]:
    """Set the length of a room's statements, and whether the workers close them."""
    return statements.set_schedule(caller(), room, body.get("length"), body["automatic"])
