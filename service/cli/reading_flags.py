"""The flags of the commands that read records."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from events.files.readers import ReadOptions


def reading_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--zone`, `--room` and `--players`, and hand them to the command as `reading`."""

    @click.option("--zone", metavar="ZONE", help="Zone of times that state none: Asia/Shanghai, +08:00.")
    @click.option("--room", metavar="ID", help="Room of a client's capture, which names none.")
    @click.option(
        "--players", metavar="A,B,C,D", multiple=True, help="The four players of a client's capture, by seat."
    )
    @functools.wraps(command)
    def with_reading(
        *args: Any, zone: str | None, room: str | None, players: tuple[str, ...], **rest: Any
    ) -> Any:
        # Given four times, the flag can name players whose ids hold commas.
        if len(players) == 1:
            players = tuple(player.strip() for player in re.split("[,，]", players[0]))
        reading = ReadOptions(zone, room, players or None)
        for problem in reading.problems():
            raise click.BadParameter(problem.message, param_hint=f"--{problem.field}")
        return command(*args, reading=reading, **rest)

    return with_reading
