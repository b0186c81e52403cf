"""The rules of each game, as pure functions and a fold."""

from functools import cache
from importlib import import_module

from projections.games.game import Game


@cache
def game_named(name: str) -> Game:
    """The game with one of `events.games.GAME_NAMES`; its folder is loaded on first use."""
    game: Game = import_module(f"{__name__}.{name}").GAME
    return game
