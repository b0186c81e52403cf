"""The games that paipu knows."""

from importlib import import_module
from typing import Any

# Each name is a folder here, with its events, and one in `projections/games`, with its rules.
GAME_NAMES = ("guandan", "wuhan")


def of_each_game(module: str, name: str) -> dict[str, Any]:
    """What `name` holds in that module of each game's folder, by game."""
    return {game: getattr(import_module(f"events.games.{game}.{module}"), name) for game in GAME_NAMES}
