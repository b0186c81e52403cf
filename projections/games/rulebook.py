"""Every rule's title and text in both languages: what the route, the command and the docs all show."""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from events.games import GAME_NAMES
from events.languages import Language, Sentence
from events.refusals import NotFound

NO_SUCH_RULE = Sentence(
    "there is no rule {!r}; rules are numbered like W19", "没有规则 {!r}；规则的编号形如 W19"
)


class Rule(NamedTuple):
    """A text stands alone. Its only markup is `backticks`, and a line break before each item of a list."""

    number: str
    title: Sentence
    text: Sentence


@cache
def rules_of(game: str | None) -> tuple[Rule, ...]:
    """A game's own rules; or with None, those that a hall adds to any game."""
    module = "hall_rules" if game is None else f"{game}.words.rules"
    rules: tuple[Rule, ...] = import_module(f"projections.games.{module}").RULES
    return rules


def list_rules(language: Language, game: str | None = None) -> list[dict[str, Any]]:
    """All rules as JSON values, or those that hold in one game: its own, then the hall's."""
    return [
        {"rule": number, "game": owner, "title": title.say(language), "text": text.say(language)}
        for owner in (*([game] if game else GAME_NAMES), None)
        for number, title, text in rules_of(owner)
    ]


def find_rule(number: str, language: Language) -> dict[str, Any]:
    for rule in list_rules(language):
        if rule["rule"] == number.upper():
            return rule
    raise NotFound(NO_SUCH_RULE.fill(number), rule=number)
