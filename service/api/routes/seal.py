"""The seal's checkpoints, proofs between them, and a match's evidence."""

from typing import Any

from flask import Response
from marshmallow import Schema, fields

from service.api.answers import SOMETIMES, Answer, as_json
from service.api.backend import caller
from service.api.gate import EVERY_ROLE, READERS, allow
from service.api.parameters import Number, about
from service.api.routing import Routes
from service.usecases import seal

routes = Routes("seal", "Proof that the record was not touched.")

MAX_SIZE = 10**18 - 1


class ConsistencyQuery(Schema):
    older = Number(
        0, MAX_SIZE, required=True, data_key="from", metadata=about("The older checkpoint's size.")
    )
    newer = Number(0, MAX_SIZE, data_key="to", metadata=about("The newer one's; without it, the latest."))


class Checkpoint(Answer):
    checkpoint = fields.String(metadata=about("A signed note in the C2SP checkpoint format."))
    public_key = fields.String(metadata=about("What `paipu verify --key` takes."))
    origin = fields.String()
    size = fields.Integer()
    root = fields.String()


class Consistency(Answer):
    older = fields.Integer(attribute="from", data_key="from")
    to = fields.Integer()
    checkpoint = fields.String(metadata=about("The newer checkpoint."))
    proof = fields.List(fields.String())


class SealedLeaf(Answer):
    position = fields.Integer()
    first = fields.Integer()
    last = fields.Integer()
    proof = fields.List(fields.String())


class Evidence(Answer):
    format = fields.String()
    match = fields.String()
    checkpoint = fields.String()
    count = fields.String(metadata=about("A signed note: the match has these leaves and no more."))
    events = fields.List(fields.String(), metadata=about("The stored lines that are sealed, by `seq`."))
    event_leaves = fields.List(fields.Nested(SealedLeaf))
    decisions = fields.List(fields.String())
    decision_leaves = fields.List(fields.Nested(SealedLeaf))
    unsealed = fields.Integer(metadata=SOMETIMES | about("Stored events that are not sealed yet."))


@routes.get("/checkpoint")
@allow(EVERY_ROLE)
@routes.response(200, Checkpoint)
def get_checkpoint() -> dict[str, Any]:
    """The latest checkpoint, and the public key that checks it."""
    return seal.latest_checkpoint(caller())


@routes.get("/checkpoint/consistency")
@allow(EVERY_ROLE)
@routes.query(ConsistencyQuery)
@routes.response(200, Consistency)
def get_consistency(query: dict[str, int]) -> dict[str, Any]:
    """Proof that a newer checkpoint extends an older one."""
    return seal.prove_extension(caller(), query["older"], query.get("newer"))


@routes.get("/matches/<match>/evidence")
@allow(READERS)
@routes.response(200, Evidence)
def get_evidence(match: str) -> Response:
    """A bundle that `paipu verify --key` checks with no server. A match with nothing sealed yet is a 409."""
    return as_json(seal.match_evidence(caller(), match))
