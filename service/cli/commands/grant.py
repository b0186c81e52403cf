"""`paipu grant`: give a player points from the house, and take them back."""

from pathlib import Path
from typing import Any

import click

from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import limit_option
from service.cli.printing import print_json, print_line
from service.cli.selection_flags import ID
from service.usecases import grants

COLUMNS = ("at", "id", "player", "name", "points", "status", "text")

room_argument = click.argument("room", type=ID)


@click.group()
def command() -> None:
    """Give a player points from the house, such as goodwill."""


@command.command()
@room_argument
@click.argument("player", type=ID)
@click.argument("points", type=int)
@data_option
@json_option
@click.option(
    "--id", "grant_id", type=ID, required=True, metavar="ID", help="Your own: a retry pays nothing."
)
@click.option("--text", required=True, help="The reason, which the player's ledger shows.")
def give(
    room: str, player: str, points: int, data: Path | None, as_json: bool, grant_id: str, text: str
) -> None:
    """Give POINTS to PLAYER, an id or a display name."""
    with operator(data) as caller:
        _show(grants.grant(caller, room, grant_id, player, points, text, or_name=True), as_json)


@command.command()
@room_argument
@click.argument("grant_id", metavar="ID", type=ID)
@data_option
@json_option
@click.option("--text", help="The reason.")
def reverse(room: str, grant_id: str, data: Path | None, as_json: bool, text: str | None) -> None:
    """Take a grant back."""
    with operator(data) as caller:
        _show(grants.reverse_grant(caller, room, grant_id, text), as_json)


@command.command("list")
@room_argument
@data_option
@json_option
@click.option("--player", type=ID, metavar="ID", help="Only this player's; a display name will do.")
@limit_option
def list_(room: str, data: Path | None, as_json: bool, player: str | None, limit: int) -> None:
    """List a room's grants, newest first."""
    with operator(data) as caller:
        found = grants.list_grants(caller, room, player, None, limit + 1)
    print_list(COLUMNS, found, limit, as_json, empty="There are no grants.")


def _show(grant: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(grant)
        return
    what = f"Grant {grant['id']} of {grant['points']:,} to {grant['player']} in room {grant['room']}"
    done = "reversed" if grant["reversal"] else "paid"
    print_line(f"{what} was {done} before; nothing moved." if grant["repeated"] else f"{what} is {done}.")
