"""Each game's rule options, described for a form."""

from typing import Any

from marshmallow import fields

from events.games import GAME_NAMES
from events.model.option_forms import option_form
from service.api.answers import Answer
from service.api.gate import EVERY_ROLE, allow
from service.api.parameters import LanguageQuery, about
from service.api.routing import Routes

routes = Routes("options", "The options that a match or a re-scoring may give.")


class GameOptions(Answer):
    games = fields.Dict(
        metadata=about(
            "By game, a list of `name`, `label`, `rule`, `bears_on`, `kind`, `default` and `derived`, "
            "with `values`, or `least`, `most` and `count`."
        )
    )


@routes.get("/options")
@allow(EVERY_ROLE)
@routes.query(LanguageQuery)
@routes.response(200, GameOptions)
def get_options(query: dict[str, Any]) -> dict[str, Any]:
    """Each game's options, with their words, limits and defaults."""
    return {"games": {game: option_form(game, query["lang"]) for game in GAME_NAMES}}
