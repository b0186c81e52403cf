"""The flags that the commands which look things up share."""

from collections.abc import Callable

import click

from events.languages import LANGUAGES
from service.cli.flags import Command
from service.cli.selection_flags import ID

match_argument = click.argument("match", type=ID)
language_option = click.option(
    "--lang", "language", type=click.Choice(LANGUAGES), default="en", show_default=True
)
limit_option = click.option(
    "--limit",
    type=click.IntRange(1, 100_000),
    default=20,
    show_default=True,
    metavar="N",
    help="Rows to show.",
)
since_option = click.option("--since", metavar="TIME", help="From this time or date on (in the room's zone).")
until_option = click.option("--until", metavar="TIME", help="Up to, and not including, this time or date.")
room_option = click.option("--room", type=ID, metavar="ID", help="Only in this room.")


def deals_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--deals",
        type=click.IntRange(1, 10**9),
        default=default,
        show_default=True,
        metavar="N",
        help="Read at most the latest N deals.",
    )
