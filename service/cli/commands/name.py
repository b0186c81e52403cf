"""`paipu name`: set and erase players' display names."""

from pathlib import Path

import click

from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.printing import print_json, print_line
from service.cli.selection_flags import ID
from service.usecases.names import erase_name, set_name

player_argument = click.argument("player", type=ID)


@click.group()
def command() -> None:
    """Set and erase players' display names."""


@command.command("set")
@player_argument
@click.argument("name")
@data_option
@json_option
def set_(player: str, name: str, data: Path | None, as_json: bool) -> None:
    """Give the player with this id a display name."""
    with operator(data) as caller:
        set_name(caller, player, name)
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
    with operator(data) as caller:
        had_one = erase_name(caller, player)
    if as_json:
        print_json({"player": player, "name": None, "erased": had_one})
    else:
        print_line(
            f"The name of {player} is erased." if had_one else f"No player with the id {player} has a name."
        )
