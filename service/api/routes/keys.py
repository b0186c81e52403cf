"""Keys, and the looks that they took at open deals."""

from dataclasses import asdict
from datetime import datetime
from operator import attrgetter, itemgetter
from typing import Any

from marshmallow import Schema, fields

from events.model.fields import Choice, Id, Several
from service.api.answers import Answer
from service.api.backend import caller
from service.api.gate import EVERY_ROLE, OPERATORS, allow
from service.api.limits import MAX_ROOMS_IN_KEY
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import Switch, Words, about
from service.api.routing import Routes
from service.usecases import keys
from service.usecases.keys import ROLES

routes = Routes("keys", "Who may do what, and who looked at an open deal.")


class KeyOrder(Schema):
    role = Choice(ROLES, "role", required=True)
    rooms = Several(Id(), "rooms", 1, MAX_ROOMS_IN_KEY, load_default=None, metadata=about("Without it, all."))
    label = Words(
        keys.MAX_LABEL_LENGTH, load_default=None, metadata=about("Whose key it is, or what it is for.")
    )


class KeyQuery(PageQuery):
    revoked = Switch(load_default=False, metadata=about("List the revoked keys instead."))


class LookQuery(PageQuery):
    match = Id()
    room = Id()
    key = Id(metadata=about("A key's id."))


class Key(Answer):
    id = fields.String()
    role = fields.String(metadata={"enum": list(ROLES)})
    rooms = fields.List(fields.String(), allow_none=True)
    label = fields.String(allow_none=True)
    created_at = fields.DateTime()
    created_by = fields.String(allow_none=True)
    revoked_at = fields.DateTime(allow_none=True)


class NewKey(Key):
    key = fields.String(metadata=about("The secret. It is shown only here."))


class Look(Answer):
    at = fields.DateTime()
    key = fields.String()
    key_label = fields.String(allow_none=True)
    match = fields.String()
    room = fields.String()
    seq = fields.Integer()
    what = fields.String()


@routes.get("/me")
@allow(EVERY_ROLE)
@routes.response(200, Key)
def me() -> object:
    """The key that this request was made with."""
    return caller().key


@routes.post("/keys")
@allow(OPERATORS)
@routes.body(KeyOrder)
@routes.response(201, NewKey)
def make_key(body: dict[str, Any]) -> dict[str, Any]:
    """Make a key."""
    key, secret = keys.make_key(caller(), body["role"], body["rooms"], body["label"])
    return asdict(key) | {"key": secret}


@routes.get("/keys")
@allow(OPERATORS)
@routes.query(KeyQuery)
@routes.response(200, page_of(Key))
def list_keys(query: dict[str, Any]) -> dict[str, Any]:
    """The keys in force, oldest first."""
    after = position_in(query, tuple[datetime, str])
    rows = keys.list_keys(caller(), revoked=query["revoked"], after=after, limit=query["limit"] + 1)
    return paged(rows, query, attrgetter("created_at", "id"))


@routes.delete("/keys/<id>")
@allow(OPERATORS)
@routes.response(204)
def revoke_key(id: str) -> None:
    """Revoke a key, at once and in every process."""
    keys.revoke_key(caller(), id)


@routes.get("/looks")
@allow(OPERATORS)
@routes.query(LookQuery)
@routes.response(200, page_of(Look))
def get_looks(query: dict[str, Any]) -> dict[str, Any]:
    """Each time that hidden cards of an open deal were shown, newest first."""
    filters = {name: query.get(name) for name in ("room", "match", "key")}
    rows = keys.list_looks(caller(), position_in(query, int), query["limit"] + 1, **filters)
    return paged(rows, query, itemgetter("number"))
