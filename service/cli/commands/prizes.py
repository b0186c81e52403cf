"""`paipu prizes`: the prizes that a room's statements pay."""

from pathlib import Path
from typing import Any

import click

from events.games import GAME_NAMES
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.printing import print_json, print_line
from service.cli.selection_flags import ID
from service.usecases import prizes
from service.usecases.rewards import MEASURES, Measure

room_argument = click.argument("room", type=ID)


@click.group()
def command() -> None:
    """Set, show and end the prizes that a room's statements pay."""


@command.command("set")
@room_argument
@click.argument("points", type=int, nargs=-1, required=True)
@data_option
@json_option
@click.option("--by", type=click.Choice(MEASURES), default="points", show_default=True, help="The ranking.")
@click.option("--game", type=click.Choice(GAME_NAMES), help="Rank by this game alone.")
@click.option("--min-matches", type=int, default=0, metavar="N", help="A player with fewer has no place.")
def set_(
    room: str,
    points: tuple[int, ...],
    data: Path | None,
    as_json: bool,
    by: Measure,
    game: str | None,
    min_matches: int,
) -> None:
    """Pay POINTS, from first place down, in every statement closed from now on."""
    with operator(data) as caller:
        _show(prizes.set_plan(caller, room, by, points, game, min_matches), as_json)


@command.command()
@room_argument
@data_option
@json_option
def show(room: str, data: Path | None, as_json: bool) -> None:
    """Show a room's prize plan."""
    with operator(data) as caller:
        _show(prizes.plan_of(caller, room), as_json)


@command.command()
@room_argument
@data_option
@json_option
def end(room: str, data: Path | None, as_json: bool) -> None:
    """Pay no more prizes. Those already paid stand."""
    with operator(data) as caller:
        _show(prizes.end_plan(caller, room), as_json)


def _show(plan: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(plan)
    elif not plan["prizes"]:
        print_line(f"Room {plan['room']} pays no prizes.")
    else:
        game = f" in {plan['game']}" if plan["game"] else ""
        fewest = f", to those with {plan['min_matches']:,} or more matches" if plan["min_matches"] else ""
        paid = " / ".join(f"{points:,}" for points in plan["prizes"])
        print_line(f"Each statement of room {plan['room']} pays {paid} by {plan['by']}{game}{fewest}.")
