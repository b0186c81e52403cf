"""A match's start under other options, for scoring it anew."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec import to_builtins

from events.games import GAME_NAMES
from events.languages import Sentence
from events.model.decode import load
from events.model.malformed import Malformed, Problem
from events.model.types import MatchStarted

# In version 1.0.0 these selected one game's matches. They reach another game only when it is named.
ONCE_OF_ONE_GAME = {"stake": "wuhan"}
NAME_THE_GAME = Sentence(
    "is required: `{}` reaches {} only when that game is named", "必须填写：只有指明游戏，`{}` 才作用于 {}"
)


def with_options(started: MatchStarted, overrides: Mapping[str, Any]) -> MatchStarted:
    """`started` with `overrides` on top of its options; None restores a default. Raises Malformed."""
    fields = to_builtins(started)
    fields["options"] = {**fields.get("options", {}), **overrides}
    return cast(MatchStarted, load(fields))


def games_taking(overrides: Mapping[str, Any], named: str | None) -> list[str]:
    """The games that have all these options. Raises Malformed if none has, or a value is bad."""
    # Only a re-scoring needs the schemas before it has met a bad line.
    from events.model.definition import option_problems

    problems = {game: option_problems(game, overrides) for game in ([named] if named else GAME_NAMES)}
    if all(problems.values()):
        raise Malformed(min(problems.values(), key=lambda found: sum(map(_weight, found))))
    games = [game for game, found in problems.items() if not found]
    for option, game in ONCE_OF_ONE_GAME.items():
        if option in overrides and not named:
            if game not in games:
                raise Malformed([Problem(NAME_THE_GAME.fill(option, games[0]), field="game")])
            games = [game]
    return games


def _weight(problem: Problem) -> int:
    """The game that was meant is likelier the one with a bad value than one with no such option."""
    return 2 if problem.message.startswith("unknown option") else 1
