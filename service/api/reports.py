"""The schemas of a report and of an explanation, which several routes answer with."""

from marshmallow import fields

from service.api.answers import SOMETIMES, Answer
from service.usecases.search import VERDICTS


class PutRight(Answer):
    by = fields.String(allow_none=True, metadata={"description": "The correction: `case:ID` or `job:ID`."})
    void = fields.Boolean(metadata={"description": "Whether it made the whole match void."})


def put_right_field() -> fields.Nested:
    return fields.Nested(PutRight, metadata=SOMETIMES | {"description": "There once it has been put right."})


class Finding(Answer):
    seq = fields.Integer()
    code = fields.String()
    rule = fields.String()
    seat = fields.Integer(allow_none=True)
    message = fields.String()
    put_right = put_right_field()


class Settlement(Answer):
    """Each game adds its own fields."""

    deal = fields.Integer()
    seq = fields.Integer()
    points = fields.List(fields.Integer())
    paid = fields.List(fields.Integer(), metadata=SOMETIMES)
    quit = fields.Integer(metadata=SOMETIMES)
    void = fields.Boolean(metadata=SOMETIMES)
    expired = fields.Boolean(metadata=SOMETIMES)
    unpaid = fields.List(fields.Integer(), metadata=SOMETIMES)
    tax = fields.List(fields.Integer(), metadata=SOMETIMES)
    fee = fields.List(fields.Integer(), metadata=SOMETIMES)
    put_right = put_right_field()


class Report(Answer):
    match = fields.String()
    verdict = fields.String(metadata={"enum": list(VERDICTS)})
    ended = fields.Boolean()
    findings = fields.List(fields.Nested(Finding))
    settlements = fields.List(fields.Nested(Settlement))
    totals = fields.List(fields.Integer())
    unchecked = fields.List(fields.String())
    missing_seq = fields.Integer(metadata=SOMETIMES)


class ExplanationLine(Answer):
    text = fields.String()
    rules = fields.List(fields.String())


class Explanation(Answer):
    match = fields.String()
    seq = fields.Integer()
    code = fields.String(allow_none=True, metadata={"description": "The finding's code, if there is one."})
    text = fields.String()
    rules = fields.List(fields.String())
    lines = fields.List(fields.Nested(ExplanationLine))
