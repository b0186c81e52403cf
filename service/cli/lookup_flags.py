"""What the commands that look things up share: their flags, who asks, and which player is meant."""

from datetime import UTC, datetime

import click

from events.refusals import Invalid
from events.store.database import Connection
from events.store.selection import Selection, select_matches
from projections.matches.names import players_called
from service.access.keys import Key
from service.cli.printing import command_key
from service.cli.selection_flags import ID

match_argument = click.argument("match", type=ID)
language_option = click.option(
    "--lang", "language", type=click.Choice(["en", "zh"]), default="en", show_default=True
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


def asker() -> Key:
    """Whoever can open the store can do all that an operator can. Their looks are recorded like any other."""
    return Key(command_key(), "operator", None, None, datetime.now(UTC), None, None)


def player_meant(connection: Connection, text: str) -> str:
    """The player with this id or, if none has played, the only one with this display name."""
    named = [player for player in players_called(connection, text) if player != text]
    if not named or select_matches(connection, Selection(player=text), 0, 1):
        return text
    if len(named) > 1:
        raise Invalid(f"{len(named):,} players are called {text!r}; give an id: {', '.join(named[:20])}")
    return named[0]
