"""`paipu rewards`: what each player won or lost in a room, and their standings."""

from pathlib import Path

import click

from events.games import GAME_NAMES
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.house import house_line, used_columns
from service.cli.lists import print_list
from service.cli.lookup_flags import since_option, until_option
from service.cli.printing import print_line
from service.cli.selection_flags import ID
from service.cli.sheets import format_option, print_sheet
from service.usecases.rewards import MEASURES, Counting, Measure, read_rewards, rewards_sheet


@click.command()
@click.argument("room", type=ID)
@data_option
@json_option
@since_option
@until_option
@click.option("--game", type=click.Choice(GAME_NAMES), help="Only this game.")
@click.option("--by", type=click.Choice(MEASURES), help="Rank the players by this.")
@format_option
def command(
    room: str,
    data: Path | None,
    as_json: bool,
    since: str | None,
    until: str | None,
    game: str | None,
    by: Measure | None,
    form: str | None,
) -> None:
    """Show what each player won or lost in a room."""
    counting = Counting(since, until, game, by)
    with operator(data) as caller:
        if form:
            return print_sheet(rewards_sheet(caller, room, counting), form, as_json)
        found = read_rewards(caller, room, counting)
    items = found.pop("items")
    if not as_json:
        print_line(f"Room {room}. {house_line(found)}")
    columns = used_columns(counting.columns, items)
    return print_list(columns, items, None, as_json, beside=found, empty="Nobody won or lost anything.")
