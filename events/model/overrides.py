"""A match's start under other options, for scoring it anew."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from msgspec import to_builtins

from events.model.decode import load
from events.model.malformed import Malformed, Problem
from events.model.types import MatchStarted


def with_options(started: MatchStarted, overrides: Mapping[str, Any]) -> MatchStarted:
    """`started` with `overrides` on top of its options; None restores a default. Raises Malformed."""
    fields = to_builtins(started)
    fields["options"] = {**fields.get("options", {}), **overrides}
    return cast(MatchStarted, load(fields))


def games_taking(overrides: Mapping[str, Any], games: Iterable[str]) -> list[str]:
    """Those of `games` that have all these options. Raises Malformed if none has, or a value is bad."""
    # Only a re-scoring needs the schemas before it has met a bad line.
    from events.model.definition import option_problems

    problems = {game: option_problems(game, overrides) for game in games}
    if all(problems.values()):
        raise Malformed(min(problems.values(), key=lambda found: sum(map(_weight, found))))
    return [game for game, found in problems.items() if not found]


def _weight(problem: Problem) -> int:
    """The game that was meant is likelier the one with a bad value than one with no such option."""
    return 2 if problem.message.startswith("unknown option") else 1
