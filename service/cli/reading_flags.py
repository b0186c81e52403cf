"""The flags of the commands that read records."""

import functools
import json
import re
from collections.abc import Callable, Mapping
from typing import Any

import click

from events.files.readers import ReadOptions
from events.files.readers.given_options import options_typed
from events.languages import said
from events.model.malformed import Malformed
from service.cli import Failure


def reading_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--zone`, `--room`, `--players` and `--option`, and hand them to the command as `reading`."""

    @click.option("--zone", metavar="ZONE", help="Zone of times that state none: Asia/Shanghai, +08:00.")
    @click.option("--room", metavar="ID", help="Room of a client's capture, which names none.")
    @click.option(
        "--players", metavar="A,B,C,D", multiple=True, help="The four players of a client's capture, by seat."
    )
    @click.option(
        "--option",
        "options",
        metavar="NAME=VALUE",
        multiple=True,
        help="A game's option, for records that don't give it and for captures; may be repeated.",
    )
    @functools.wraps(command)
    def with_reading(
        *args: Any,
        zone: str | None,
        room: str | None,
        players: tuple[str, ...],
        options: tuple[str, ...],
        **rest: Any,
    ) -> Any:
        # Given four times, the flag can name players whose ids hold commas.
        if len(players) == 1:
            players = tuple(player.strip() for player in re.split("[,，]", players[0]))
        language = rest.get("language", "en")
        try:
            reading = ReadOptions(zone, room, players or None, game_options=options_typed(options))
            problems = reading.problems()
        except Malformed as error:
            problems = error.problems
        for problem in problems:
            raise click.BadParameter(said(problem.message, language), param_hint=f"--{problem.field}")
        try:
            return command(*args, reading=reading, **rest)
        except Malformed as error:
            raise Failure(error.message.say(language)) from None

    return with_reading


def option_pair(name: str, value: Any) -> str:
    """An option as `--option` takes it."""
    if isinstance(value, list | tuple):
        return f"{name}={','.join(map(str, value))}"
    return f"{name}={value if isinstance(value, str) else json.dumps(value)}"


def option_flags(options: Mapping[str, Any]) -> str:
    return " ".join(f"--option {option_pair(name, value)}" for name, value in options.items())
