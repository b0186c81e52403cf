"""Rooms' statements: closing one, reading them, and their schedule."""

from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.files.sheets import SHEET_FORMATS
from events.model.fields import Choice, Flag
from events.refusals import NotFound
from projections.ledger.statements.series import LENGTHS, Series, read_series
from projections.ledger.statements.series import Statement as Closed
from projections.ledger.statements.showing import COLUMNS, describe, heading, sheet_rows
from projections.matches.names import with_names
from service.api.answers import Answer, as_sheet, file_responses
from service.api.backend import database, waker
from service.api.gate import OPERATORS, READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import about
from service.api.routing import Routes
from service.api.sight import check_room
from workers.jobs import close_statements

routes = Routes("statements", "Closed days, weeks and months of a room.")


class Closing(Schema):
    length = Choice(LENGTHS, "length", metadata=about("For the room's first statement; `day` without it."))
    day = fields.Date(metadata=about("Any day of the period; without it, the last period that has ended."))


class Scheduling(Schema):
    length = Choice(LENGTHS, "length")
    automatic = Flag(required=True)


class StatementQuery(Schema):
    format = Choice(("json", *SHEET_FORMATS), "format", load_default="json")


class Schedule(Answer):
    length = fields.String(allow_none=True)
    automatic = fields.Boolean()


class StatementHeading(Answer):
    room = fields.String()
    number = fields.Integer()
    length = fields.String(metadata={"enum": list(LENGTHS)})
    first_day = fields.Date()
    time_zone = fields.String()
    since = fields.DateTime()
    until = fields.DateTime()
    house = fields.Integer()
    closed_at = fields.DateTime()
    key = fields.String(allow_none=True)


class StatementLine(Answer):
    player = fields.String()
    name = fields.String(allow_none=True, metadata=about("Today's: names are no part of a statement."))
    points = fields.Integer()
    carried = fields.Integer(metadata=about("The part of `points` from entries timed before the period."))
    matches = fields.Integer()
    deals = fields.Integer()
    wins = fields.Integer()
    quits = fields.Integer()
    top_winner = fields.Integer()


class Statement(StatementHeading):
    items = fields.List(fields.Nested(StatementLine))


@routes.get("/rooms/<room>/statements")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, page_of(StatementHeading, "StatementPage", schedule=fields.Nested(Schedule)))
def get_statements(query: dict[str, Any], room: str) -> dict[str, Any]:
    """A room's statements, newest first, and its schedule."""
    series, before = _series(room), position_in(query, int)
    listed = [s for s in reversed(series.statements) if before is None or s.number < before]
    return {"schedule": series, **paged(listed, query, lambda statement: statement.number, heading)}


@routes.post("/rooms/<room>/statements")
@allow(OPERATORS)
@routes.body(Closing, required=False)
@routes.response(200, Statement)
def post_statement(body: dict[str, Any], room: str) -> dict[str, Any]:
    """Close a period. Closing it again gives the same statement."""
    check_room(room)
    return _shown(
        close_statements.close(database(), room, body.get("length"), body.get("day"), request_key().id)
    )


@routes.get("/rooms/<room>/statements/<number>")
@allow(READERS)
@routes.doc(responses=file_responses(*SHEET_FORMATS))
@routes.query(StatementQuery)
@routes.response(200, Statement)
def get_statement(query: dict[str, str], room: str, number: str) -> dict[str, Any] | Response:
    """One statement, whole."""
    series = _series(room)
    if not (number.isascii() and number.isdigit()):
        raise NotFound(f"room {room!r} has no statement {number!r}")
    statement = series.numbered(int(number))
    if query["format"] == "json":
        return _shown(statement)
    name = f"statement-{room}-{statement.first_day}"
    return as_sheet(name, query["format"], ("account", *COLUMNS), sheet_rows(statement))


@routes.put("/rooms/<room>/statement-schedule")
@allow(OPERATORS)
@routes.body(Scheduling)
@routes.response(200, Schedule)
def put_schedule(body: dict[str, Any], room: str) -> Series:
    """Set the length of a room's statements, and whether the workers close them."""
    check_room(room)
    series = close_statements.schedule(
        database(), room, body.get("length"), body["automatic"], request_key().id
    )
    waker().wake("statements")
    return series


def _shown(statement: Closed) -> dict[str, Any]:
    shown = describe(statement)
    with database().connection() as connection:
        return shown | {"items": with_names(connection, shown["items"])}


def _series(room: str) -> Series:
    check_room(room)
    with database().connection() as connection:
        return read_series(connection, room)
