"""The flags that choose matches, for the commands that work on many."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from events.games import GAME_NAMES
from events.model.ids import is_id
from events.store.database import Connection
from events.store.selection import Selection
from projections.ledger.rooms import period
from projections.matches.replay_codes import match_meant


def an_id(text: str) -> str:
    """A click type."""
    if not is_id(text):
        raise ValueError(f"{text[:200]!r} is not an id: 1 to 128 characters, with no control characters")
    return text


ID = click.types.FuncParamType(an_id)


@dataclass(frozen=True, slots=True)
class Chosen:
    """The flags as typed. Dates take the store to read, since they are in the room's zone."""

    room: str | None
    game: str | None
    player: str | None
    since: str | None
    until: str | None
    matches: tuple[str, ...]

    def selection(self, connection: Connection) -> Selection:
        matches = tuple(match_meant(connection, match).match for match in self.matches)
        span = period(connection, self.room, self.since, self.until)
        rooms = None if self.room is None else [self.room]
        return Selection(rooms, self.game, self.player, span.since, span.until, matches or None)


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
