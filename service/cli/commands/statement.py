"""`paipu statement`: close a room's day, week or month, and read what was closed."""

from datetime import datetime
from pathlib import Path
from typing import Any

import click

from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.house import house_line, used_columns
from service.cli.printing import print_json, print_line, print_table
from service.cli.selection_flags import ID
from service.cli.sheets import format_option, print_sheet
from service.usecases import statements
from service.usecases.statements import COLUMNS, LENGTHS, Length

HEADING = (
    *("number", "length", "first_day", "time_zone", "since", "until", "house", "closed_at", "key"),
    *("last_day", "unscored"),
)

room_argument = click.argument("room", type=ID)


@click.group()
def command() -> None:
    """Close a room's periods into statements that never change."""


@command.command()
@room_argument
@data_option
@json_option
@click.option("--length", type=click.Choice(LENGTHS), help="For a room's first statement.  [default: day]")
@click.option("--day", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="Any day of the period.")
def close(room: str, data: Path | None, as_json: bool, length: Length | None, day: datetime | None) -> None:
    """Close the last period that has ended, or that of --day, and any still open before it."""
    with operator(data) as caller:
        _show(statements.close(caller, room, length, day.date() if day else None), as_json)


@command.command()
@room_argument
@data_option
@json_option
@click.option("--length", type=click.Choice(LENGTHS), help="[default: the room's, else day]")
@click.option("--off", is_flag=True, help="Close statements by hand only.")
def schedule(room: str, data: Path | None, as_json: bool, length: Length | None, off: bool) -> None:
    """Have the workers close each period once it has ended."""
    with operator(data) as caller:
        scheduled = statements.set_schedule(caller, room, length, not off)
    if as_json:
        print_json(scheduled)
    else:
        how = "by hand" if off else "by the workers"
        print_line(f"Room {room} has a statement for each {scheduled['length']}, closed {how}.")


@command.command("list")
@room_argument
@data_option
@json_option
def list_(room: str, data: Path | None, as_json: bool) -> None:
    """List a room's statements."""
    with operator(data) as caller:
        headings = statements.list_statements(caller, room)["items"][::-1]
    if as_json:
        print_json({"items": headings})
    else:
        print_table(HEADING, headings)


@command.command()
@room_argument
@click.argument("number", type=int)
@data_option
@json_option
@format_option
def show(room: str, number: int, data: Path | None, as_json: bool, form: str | None) -> None:
    """Show one statement."""
    with operator(data) as caller:
        if form:
            # Here `--format` wins over `--json`, as it did in version 1.0.0.
            print_sheet(statements.statement_sheet(caller, room, number), form, as_json=False)
        else:
            _show(statements.read_statement(caller, room, number), as_json)


def _show(shown: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(shown)
        return
    first, last = shown["first_day"], shown["last_day"]
    days = f"the day of {first}" if first == last else f"{first} to {last}"
    title = f"Room {shown['room']}, statement {shown['number']}: {days} in {shown['time_zone']}."
    print_line(f"{title} {house_line(shown)}")
    print_table(used_columns(COLUMNS, shown["items"]), shown["items"])
    for prize in shown["awarded"]:
        print_line(f"{prize['player']}: {prize['text']}")
    if shown["unscored"]:
        print_line(
            f"Matches with play that was not scored, and goes in a later statement: {shown['unscored']:,}"
        )
    for held in shown["held_up"]:
        why = "was set aside" if held["set_aside"] else f"waited for seq {held['missing_seq']}"
        print_line(f"  {held['match']} {why}")
