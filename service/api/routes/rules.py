"""The rules that findings and explanations cite."""

from operator import itemgetter
from typing import Any

from marshmallow import fields

from events.games import GAME_NAMES
from events.model.fields import Choice
from projections.games import rulebook
from service.api.answers import Answer
from service.api.gate import EVERY_ROLE, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, about
from service.api.routing import Routes

routes = Routes("rules", "Each rule's title and text.", prefix="")


class RulesQuery(PageQuery, LanguageQuery):
    game = Choice(GAME_NAMES, "game", metadata=about("Only this game's rules, and the hall's."))


class Rule(Answer):
    rule = fields.String()
    game = fields.String(allow_none=True, metadata=about("Null for a hall's rule, which holds in any game."))
    title = fields.String()
    text = fields.String(
        metadata=about("Options are in backticks, and each item of a list has its own line.")
    )


@routes.get("/v1/rules")
@allow(EVERY_ROLE)
@routes.query(RulesQuery)
@routes.response(200, page_of(Rule))
def list_rules(query: dict[str, Any]) -> dict[str, Any]:
    """The rules, in order."""
    rows = list(enumerate(rulebook.list_rules(query["lang"], query.get("game")), 1))
    after = max(position_in(query, int) or 0, 0)
    return paged(rows[after:], query, itemgetter(0), itemgetter(1))


@routes.get("/v1/rules/<rule>")
@allow(EVERY_ROLE)
@routes.query(LanguageQuery)
@routes.response(200, Rule)
def get_rule(query: dict[str, Any], rule: str) -> dict[str, Any]:
    """One rule, by its number, such as W19."""
    return rulebook.find_rule(rule, query["lang"])


@routes.get("/shared/rules/<rule>")
@routes.query(LanguageQuery)
@routes.response(200, Rule)
def get_shared_rule(query: dict[str, Any], rule: str) -> dict[str, Any]:
    """One rule with no key, for the page of a share link."""
    return rulebook.find_rule(rule, query["lang"])
