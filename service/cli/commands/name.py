"""`paipu name`: set and erase players' display names."""

from pathlib import Path

import click

from projections.matches.names import MAX_NAME_LENGTH, erase_name, names_of, set_name
from service.cli.flags import data_option, json_option
from service.cli.printing import print_json, print_line
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database

player_argument = click.argument("player", type=ID)


def _name(text: str) -> str:
    controls = any(character < " " or "\x7f" <= character <= "\x9f" for character in text)
    if controls or not text.strip() or len(text) > MAX_NAME_LENGTH:
        raise ValueError(f"expected 1 to {MAX_NAME_LENGTH} characters, not blank, with no control characters")
    return text.encode().decode()


@click.group()
def command() -> None:
    """Set and erase players' display names."""


@command.command("set")
@player_argument
@click.argument("name", type=_name)
@data_option
@json_option
def set_(player: str, name: str, data: Path | None, as_json: bool) -> None:
    """Give the player with this id a display name."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        set_name(connection, player, name)
    if as_json:
        print_json({"player": player, "name": name})
    else:
        print_line(f"{player} is now called {name}.")


@command.command()
@player_argument
@data_option
@json_option
def erase(player: str, data: Path | None, as_json: bool) -> None:
    """Erase the display name of the player with this id."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        had_one = bool(names_of(connection, [player]))
        erase_name(connection, player)
    if as_json:
        print_json({"player": player, "name": None, "erased": had_one})
    else:
        print_line(
            f"The name of {player} is erased." if had_one else f"No player with the id {player} has a name."
        )
