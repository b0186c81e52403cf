"""Finding a match, and reading its events, its table and its audit."""

from operator import itemgetter
from typing import Any

import msgspec
from flask import Response
from marshmallow import Schema, fields

from events.games import GAME_NAMES
from events.model.fields import Choice, Id, Text
from service.api.answers import SOMETIMES, Answer, as_json
from service.api.backend import caller
from service.api.gate import READERS, allow
from service.api.openapi import EVENT
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, Number, PeriodQuery, Words, about
from service.api.reports import Report, put_right_field
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import matches, search

routes = Routes("matches", "Matches, their tables and their audits.")


class MatchQuery(PageQuery, PeriodQuery, SheetQuery):
    match = Id()
    room = Id()
    player = Words(128, metadata=about("An id or a display name."))
    other_player = Words(128, metadata=about("Another player at the same table."))
    sitting = Id()
    server = Id(metadata=about("The game server's build."))
    game = Choice(GAME_NAMES, "game")
    verdict = Choice(search.VERDICTS, "verdict")
    code = Text(64, metadata=about("A replay code (回放码)."))


class SeqQuery(Schema):
    # Wider than any match, since a `seq` that the match doesn't have is a 404.
    seq = Number(0, 10**18 - 1, metadata=about("Without it, the last event that can be replayed."))


class StateQuery(SeqQuery):
    seat = Number(0, 3, metadata=about("Show only what this seat could see."))


class Match(Answer):
    match = fields.String()
    code = fields.String()
    game = fields.String()
    room = fields.String()
    players = fields.List(fields.String())
    names = fields.List(fields.String(allow_none=True))
    started_at = fields.DateTime()
    sitting = fields.String(allow_none=True)
    server = fields.String(allow_none=True)
    verdict = fields.String(allow_none=True, metadata=about("Null until a worker has replayed the match."))
    deals = fields.Integer(allow_none=True)
    ended = fields.Boolean(allow_none=True)
    verified_through = fields.Integer(allow_none=True)
    put_right = put_right_field()
    expired = fields.Boolean(metadata=SOMETIMES | about("True once its play is gone: its routes answer 410."))


class MatchDetails(Match):
    last_seq = fields.Integer()
    closed_through = fields.Integer(metadata=about("Events after this one may belong to an open deal."))


class State(Answer):
    """Each game adds its own fields."""

    match = fields.String()
    seq = fields.Integer()
    seat = fields.Integer(allow_none=True)
    game = fields.String()
    hands = fields.List(fields.List(fields.String(), allow_none=True))


class Audit(Report):
    verified_through = fields.Integer()
    put_right = put_right_field()


EVENT_PAGE = {
    "type": "object",
    "required": ["items", "next", "withheld_from"],
    "properties": {
        "items": {"type": "array", "items": EVENT},
        "next": {"type": ["string", "null"]},
        "withheld_from": {"type": ["integer", "null"], "description": "Where a viewer's list stops."},
    },
}


@routes.get("/matches")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(MatchQuery)
@routes.response(200, page_of(Match))
def find_matches(query: dict[str, Any]) -> dict[str, Any] | Response:
    """Search the matches, newest first."""
    filters = search.MatchFilters(*map(query.get, search.MatchFilters._fields))
    if query["format"] != "json":
        return download(search.matches_sheet(caller(), filters), query["format"])
    rows = search.find_matches(caller(), filters, position_in(query, search.Position), query["limit"] + 1)
    return paged(rows, query, itemgetter("started_at", "no"))


@routes.get("/matches/<match>")
@allow(READERS)
@routes.response(200, MatchDetails)
def get_match(match: str) -> dict[str, Any]:
    """One match: who played, when, and how far it has got."""
    return matches.read_match(caller(), match)


@routes.get("/matches/<match>/events")
@allow(READERS)
@routes.query(PageQuery)
@routes.response(200, EVENT_PAGE)
def get_events(query: dict[str, Any], match: str) -> Response:
    """The events as they were sent. While a deal is open, a viewer gets only the deals before it."""
    rows, withheld_from = matches.read_events(caller(), match, position_in(query, int) or 0, query["limit"])
    page = paged(rows, query, itemgetter(0), lambda row: msgspec.Raw(row[1]))
    return as_json(page | {"withheld_from": withheld_from})


@routes.get("/matches/<match>/state")
@allow(READERS)
@routes.query(StateQuery)
@routes.response(200, State)
def get_state(query: dict[str, Any], match: str) -> Response:
    """The table after an event, whole or as one seat saw it."""
    return as_json(matches.read_state(caller(), match, query.get("seq"), query.get("seat")))


@routes.get("/matches/<match>/audit")
@allow(READERS)
@routes.query(LanguageQuery)
@routes.response(200, Audit)
def get_audit(query: dict[str, Any], match: str) -> Response:
    """The workers' report under the recorded options."""
    return as_json(matches.read_audit(caller(), match, query["lang"]))
