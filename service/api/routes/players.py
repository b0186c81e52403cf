"""A player's ledger and display name."""

from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import Schema, fields

from events.languages import Sentence
from events.model.fields import Choice, Id
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import OPERATORS, READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, PeriodQuery, Words, about
from service.api.problems import request_language
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import names
from service.usecases.ledgers import CAUSES, KINDS, Position, Wanted, ledger_sheet, read_ledger

routes = Routes("players", "Ledgers and display names.")


class LedgerQuery(PageQuery, PeriodQuery, SheetQuery, LanguageQuery):
    room = Id(metadata=about("Only this room, in the sums as well."))
    order = Choice(("oldest", "newest"), Sentence("order", "顺序"), load_default="oldest")


class NameQuery(PageQuery):
    name = Words(names.MAX_NAME_LENGTH, metadata=about("How the name begins, in any case."))


class NewName(Schema):
    name = Words(names.MAX_NAME_LENGTH, required=True)


class Player(Answer):
    player = fields.String()
    name = fields.String(allow_none=True)


class LedgerEntry(Answer):
    match = fields.String(allow_none=True, metadata=about("Null for a prize or a grant, as `seq` is."))
    seq = fields.Integer(allow_none=True)
    kind = fields.String(metadata={"enum": list(KINDS)})
    points = fields.Integer()
    at = fields.DateTime(metadata=about("When it counts: for a correction, the time of what it corrects."))
    posted_at = fields.DateTime()
    room = fields.String()
    game = fields.String(allow_none=True)
    reason = fields.String(allow_none=True, metadata=about("The case, job, statement or grant behind it."))
    cause = fields.String(allow_none=True, metadata={"enum": [*CAUSES, None]})
    text = fields.String(allow_none=True, metadata=about("Why a prize or a grant was paid."))


Ledger = page_of(
    LedgerEntry,
    "Ledger",
    player=fields.String(),
    name=fields.String(allow_none=True),
    known=fields.Boolean(metadata=about("False for an id that has neither played nor had a grant.")),
    balance=fields.Integer(),
    due=fields.Integer(),
)


@routes.get("/players")
@allow(READERS)
@routes.query(NameQuery)
@routes.response(200, page_of(Player))
def list_players(query: dict[str, Any]) -> dict[str, Any]:
    """The players who have a display name, in order of name."""
    after = position_in(query, tuple[str, str])
    rows = names.list_names(caller(), query.get("name", ""), after, query["limit"] + 1)
    return paged(rows, query, itemgetter(0, 1), lambda row: {"player": row[1], "name": row[2]})


@routes.get("/players/<player>/ledger")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(LedgerQuery)
@routes.response(200, Ledger)
def get_ledger(query: dict[str, Any], player: str) -> dict[str, Any] | Response:
    """What a player has and is due, over all time, and the entries of a period."""
    within = query.get("room"), query.get("since"), query.get("until")
    wanted = Wanted(player, *within, query["order"] == "newest", request_language())
    if query["format"] != "json":
        return download(ledger_sheet(caller(), wanted), query["format"])
    ledger = read_ledger(caller(), wanted, position_in(query, Position), query["limit"] + 1)
    return ledger.account | paged(ledger.entries, query, itemgetter(0), itemgetter(1))


@routes.put("/players/<player>/name")
@allow(OPERATORS, all_rooms=True)
@routes.body(NewName)
@routes.response(200, Player)
def set_name(body: dict[str, str], player: str) -> dict[str, str]:
    """Set a player's display name."""
    names.set_name(caller(), player, body["name"])
    return {"player": player, "name": body["name"]}


@routes.delete("/players/<player>/name")
@allow(OPERATORS, all_rooms=True)
@routes.response(204)
def erase_name(player: str) -> None:
    """Erase a player's display name. No event or decision ever held it."""
    names.erase_name(caller(), player)
