"""The flags of the commands that read records."""

import functools
from collections.abc import Callable
from typing import Any

import click

from events.readers import ReadOptions


def reading_flags(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--zone`, `--room` and `--players`, and hand them to the command as `reading`."""

    @click.option("--zone", metavar="ZONE", help="Zone of times that state none: Asia/Shanghai, +08:00.")
    @click.option("--room", metavar="ID", help="Room of a client capture, which names none.")
    @click.option("--players", metavar="A,B,C,D", help="Players of a client capture, by seat.")
    @functools.wraps(command)
    def with_reading(*args: Any, zone: str | None, room: str | None, players: str | None, **rest: Any) -> Any:
        seated = None if players is None else tuple(players.split(","))
        return command(*args, reading=ReadOptions(zone, room, seated), **rest)

    return with_reading
