"""A player's ledger and display name."""

from operator import itemgetter
from typing import Any

from marshmallow import Schema, fields

from events.model.fields import Choice, Id
from projections.ledger.accounts import Position, balance_of, entries_for
from projections.matches import names
from service.api.answers import Answer
from service.api.backend import database
from service.api.gate import OPERATORS, READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import PeriodQuery, Words, about, period_in
from service.api.routing import Routes

routes = Routes("players", "Ledgers and display names.")


class LedgerQuery(PageQuery, PeriodQuery):
    room = Id(metadata=about("Only this room, in the sums as well."))
    order = Choice(("oldest", "newest"), "order", load_default="oldest")


class NameQuery(PageQuery):
    name = Words(names.MAX_NAME_LENGTH, metadata=about("How the name begins, in any case."))


class NewName(Schema):
    name = Words(names.MAX_NAME_LENGTH, required=True)


class Player(Answer):
    player = fields.String()
    name = fields.String(allow_none=True)


class LedgerEntry(Answer):
    match = fields.String()
    seq = fields.Integer()
    kind = fields.String(metadata={"enum": ["rules", "server", "adjustment"]})
    points = fields.Integer()
    at = fields.DateTime()
    room = fields.String()
    game = fields.String()
    reason = fields.String(allow_none=True, metadata=about("The case or job behind an adjustment."))


Ledger = page_of(
    LedgerEntry,
    "Ledger",
    player=fields.String(),
    name=fields.String(allow_none=True),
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
    with database().connection() as connection:
        rows = names.list_names(
            connection, query.get("name", ""), request_key().rooms, after, query["limit"] + 1
        )
    return paged(rows, query, itemgetter(0, 1), lambda row: {"player": row[1], "name": row[2]})


@routes.get("/players/<player>/ledger")
@allow(READERS)
@routes.query(LedgerQuery)
@routes.response(200, Ledger)
def get_ledger(query: dict[str, Any], player: str) -> dict[str, Any]:
    """What a player has and is due, over all time, and the entries of a period."""
    rooms, after = request_key().narrowed(query.get("room")), position_in(query, Position)
    with database().snapshot() as connection:
        period, newest_first = period_in(connection, query, query.get("room")), query["order"] == "newest"
        balance, due = balance_of(connection, player, rooms)
        rows = entries_for(
            connection, player, rooms, period, after, query["limit"] + 1, newest_first=newest_first
        )
        name = names.names_of(connection, [player], request_key().rooms).get(player)
    page = paged(rows, query, itemgetter(0), itemgetter(1))
    return {"player": player, "name": name, "balance": balance, "due": due, **page}


@routes.put("/players/<player>/name")
@allow(OPERATORS, all_rooms=True)
@routes.body(NewName)
@routes.response(200, Player)
def set_name(body: dict[str, str], player: str) -> dict[str, str]:
    """Set a player's display name."""
    with database().connection() as connection:
        names.set_name(connection, player, body["name"])
    return {"player": player, "name": body["name"]}


@routes.delete("/players/<player>/name")
@allow(OPERATORS, all_rooms=True)
@routes.response(204)
def erase_name(player: str) -> None:
    """Erase a player's display name. No event or decision ever held it."""
    with database().connection() as connection:
        names.erase_name(connection, player)
