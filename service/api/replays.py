"""The schemas of a replay, which a key's routes and a share link's both answer with."""

from operator import itemgetter
from typing import Any

from marshmallow import fields

from events.model.limits import MAX_SEQ
from service.api.answers import SOMETIMES, Answer
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, Number, Switch, about
from service.api.reports import ExplanationLine, Finding, Settlement, put_right_field
from service.usecases.replays import Outline


class DealsQuery(PageQuery, LanguageQuery):
    after_end = Switch(
        load_default=False,
        metadata=about("List each `dealt` after the match's end apart, and not as part of the last deal."),
    )


class FramesQuery(LanguageQuery):
    # Wider than any match, since a `seq` that the match doesn't have is a 404.
    seq = Number(1, 10**18 - 1, metadata=about("Any event of the deal. Without it, the latest deal."))
    seat = Number(0, 3, metadata=about("Show only what this seat could see."))


class FrameFinding(Finding):
    message = fields.String(metadata=SOMETIMES)


class ExplainedSettlement(Settlement):
    explanation = fields.List(fields.Nested(ExplanationLine), metadata=SOMETIMES)


class Frame(Answer):
    seq = fields.Integer()
    event = fields.Dict()
    changes = fields.List(
        fields.List(fields.Raw(allow_none=True)),
        metadata=about("`[path, value]` sets a value; `[path, start, count, values]` splices a list."),
    )
    explanation = fields.List(fields.Nested(ExplanationLine), metadata=SOMETIMES)
    finding = fields.Nested(FrameFinding, metadata=SOMETIMES)
    settles = fields.Nested(
        ExplainedSettlement, metadata=SOMETIMES | about("What a late `settled` pays, or a stray payment.")
    )


class Frames(Answer):
    deal = fields.Integer()
    seq = fields.Integer(metadata=about("The deal's first event."))
    through = fields.Integer(metadata=about("Its last event so far, and the cursor for following it."))
    last = fields.Boolean(metadata=about("Whether there is no later deal to show yet."))
    open = fields.Boolean()
    missing_seq = fields.Integer(allow_none=True)
    ended = fields.Boolean(metadata=about("Whether the match is over by this deal's last event."))
    sight = fields.String(metadata={"enum": ["all", "seat", "spectator"]})
    frames = fields.List(fields.Nested(Frame))
    settlements = fields.List(fields.Nested(ExplainedSettlement))


class Deal(Answer):
    deal = fields.Integer(metadata=about("0 is what came before the first deal."))
    seq = fields.Integer()
    through = fields.Integer()
    open = fields.Boolean()
    after_end = fields.Boolean(metadata=about("Dealt after the match was over, so not a deal by the rules."))
    settlements = fields.List(fields.Nested(Settlement))
    strays = fields.List(fields.Nested(Settlement), metadata=about("Payments with nothing to settle."))
    findings = fields.List(fields.Dict(), metadata=about("Each one's `seq` and `code`."))
    notes = fields.List(fields.Dict(), metadata=about("The `seq`, `seat` and `what` of each known note."))


class Sitting(Answer):
    id = fields.String()
    place = fields.Integer()
    count = fields.Integer()
    previous = fields.String(allow_none=True)
    next = fields.String(allow_none=True)


Deals = page_of(
    Deal,
    match=fields.String(metadata=SOMETIMES),
    code=fields.String(metadata=SOMETIMES),
    room=fields.String(metadata=SOMETIMES),
    sitting=fields.Nested(Sitting, allow_none=True, metadata=SOMETIMES),
    server=fields.String(allow_none=True, metadata=SOMETIMES),
    game=fields.String(),
    players=fields.List(fields.String(), allow_none=True),
    names=fields.List(fields.String(allow_none=True)),
    started_at=fields.DateTime(),
    time_zone=fields.String(),
    options=fields.Dict(),
    worded_options=fields.List(
        fields.Dict(), metadata=about("Each one's `name`, `label`, `value` and `rule`.")
    ),
    put_right=put_right_field(),
    ended=fields.Boolean(),
    sees_open_deals=fields.Boolean(metadata=SOMETIMES),
    expires_at=fields.DateTime(metadata=SOMETIMES),
)

KEPT = {304: {"description": "The answer with that ETag still holds."}}


def deals_after(query: dict[str, Any]) -> int:
    return min(max(position_in(query, int) or 0, 0), MAX_SEQ)


def page_of_deals(outline: Outline, query: dict[str, Any]) -> dict[str, Any]:
    return outline.heading | paged(outline.deals, query, itemgetter("seq"))
