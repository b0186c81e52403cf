"""The flags that choose matches, for the commands that work on many."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from events.games import GAME_NAMES
from events.model.ids import is_id
from service.usecases.selection import Chosen as Chosen


def an_id(text: str) -> str:
    """A click type."""
    if not is_id(text):
        raise ValueError(f"{text[:200]!r} is not an id: 1 to 128 characters, with no control characters")
    return text


ID = click.types.FuncParamType(an_id)


def selection_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `chosen`."""

    @click.option("--room", type=ID, metavar="ID", help="Only this room's matches.")
    @click.option("--game", type=click.Choice(GAME_NAMES), help="Only this game's.")
    @click.option("--player", type=ID, metavar="ID", help="Only this player's.")
    @click.option("--since", metavar="TIME", help="From this time or date on (in the room's zone).")
    @click.option("--until", metavar="TIME", help="Up to, and not including, this time or date.")
    @click.option(
        "--match", "matches", type=ID, metavar="ID", multiple=True, help="Only this match; may be repeated."
    )
    @wraps(command)
    def with_chosen(**flags: Any) -> None:
        chosen = Chosen(*(flags.pop(name) for name in Chosen.__slots__))
        command(chosen=chosen, **flags)

    return with_chosen
