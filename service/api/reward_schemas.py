"""The parts that the answers about rewards, statements and prizes share."""

from marshmallow import fields

from service.api.answers import Answer
from service.api.parameters import about


class HouseShare(Answer):
    house = fields.Integer(
        metadata=about("All that the house took or paid: tax + fee + rest - prizes - grants.")
    )
    tax = fields.Integer()
    fee = fields.Integer()
    rest = fields.Integer(metadata=about("What else play left it: rounding, quits and wrong payments."))
    prizes = fields.Integer()
    grants = fields.Integer()


class PlayerLine(Answer):
    player = fields.String()
    name = fields.String(allow_none=True, metadata=about("Today's: no decision holds a name."))
    points = fields.Integer(metadata=about("From play alone, after tax and fee."))
    matches = fields.Integer()
    deals = fields.Integer()
    wins = fields.Integer()
    quits = fields.Integer()
    top_winner = fields.Integer()
    tax = fields.Integer()
    fee = fields.Integer()
    prizes = fields.Integer()
    grants = fields.Integer()


class PrizePlan(Answer):
    by = fields.String(allow_none=True)
    prizes = fields.List(fields.Integer(), metadata=about("By place. Empty if the room has no plan."))
    game = fields.String(allow_none=True)
    min_matches = fields.Integer()
