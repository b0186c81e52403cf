"""Why an event is legal or not, and whether another move was allowed."""

from typing import Any

from marshmallow import fields

from events.model.fields import Text
from service.api.backend import caller
from service.api.gate import READERS, allow
from service.api.parameters import LanguageQuery, Number, Words, about
from service.api.reports import Explanation
from service.api.routes.matches import SeqQuery
from service.api.routing import Routes
from service.usecases import explanations

routes = Routes("explanations", "The reasons behind an event, and behind a move that was not allowed.")


class ExplainQuery(SeqQuery, LanguageQuery):
    pass


class WhatIfQuery(ExplainQuery):
    seat = Number(0, 3, required=True)
    cards = Words(
        explanations.MAX_CARDS_LENGTH,
        metadata=about(
            "Cards or tiles in any spelling. With neither these nor `move`: could the seat have won?"
        ),
    )
    move = Text(
        32, metadata=about("Such as `pass` or `added_kong`. Without it, the cards and the table tell which.")
    )
    to = Number(
        0, 3, metadata=about("Who would get a tribute or a return. Without it, the seat it is due to.")
    )


class WhatIf(Explanation):
    allowed = fields.Boolean()
    move = fields.Dict(metadata=about("The event that was tried."))


@routes.get("/matches/<match>/explain")
@allow(READERS)
@routes.query(ExplainQuery)
@routes.response(200, Explanation)
def get_explanation(query: dict[str, Any], match: str) -> dict[str, Any]:
    """Why an event is legal or not, and how its points came about."""
    return explanations.explain(caller(), match, query.get("seq"), query["lang"])


@routes.get("/matches/<match>/what-if")
@allow(READERS)
@routes.query(WhatIfQuery)
@routes.response(200, WhatIf)
def get_what_if(query: dict[str, Any], match: str) -> dict[str, Any]:
    """Why wouldn't it let me? Whether a seat could have made a move right after `seq`."""
    seq, language = query.pop("seq", None), query.pop("lang")
    return explanations.what_if(caller(), match, seq, language, **query)
