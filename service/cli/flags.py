"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from service.cli.offline_flags import jobs_option, json_option
from service.runtime import settings

__all__ = ["data_option", "host_option", "jobs_option", "json_option", "port_option", "processes_option"]

Command = TypeVar("Command", bound=Callable[..., Any])

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=settings.named_data_folder,
    show_default="PAIPU_DATA",
    metavar="DIR",
    help="The folder that holds the store and the keys.",
)

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=settings.port,
    show_default="PAIPU_PORT, else 8000",
    metavar="N",
    help="The port to listen on; 0 takes any free one.",
)

host_option = click.option(
    "--host",
    default=settings.host,
    show_default="PAIPU_HOST, else 127.0.0.1",
    metavar="ADDRESS",
    help="The address to listen on.",
)


def processes_option(flag: str, purpose: str) -> Callable[[Command], Command]:
    return click.option(
        flag,
        type=click.IntRange(1, 256),
        default=settings.default_processes,
        show_default="one for each core, up to 4",
        metavar="N",
        help=purpose,
    )
