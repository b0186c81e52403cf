"""`paipu statement`: close a room's day, week or month, and read what was closed."""

import sys
from datetime import datetime
from pathlib import Path

import click

from events.files.sheets import SHEET_FORMATS, write_sheet
from projections.ledger.statements.series import LENGTHS, Length, Statement, read_series
from projections.ledger.statements.showing import COLUMNS, HEADING, describe, heading, sheet_rows
from service.cli.flags import data_option, json_option
from service.cli.printing import command_key, print_json, print_line, print_table
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database
from workers.jobs import close_statements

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
    """Close the last period that has ended, or that of --day."""
    with opened_database(data, create=False) as database:
        _show(
            close_statements.close(database, room, length, day.date() if day else None, command_key()),
            as_json,
        )


@command.command()
@room_argument
@data_option
@json_option
@click.option("--length", type=click.Choice(LENGTHS), help="[default: the room's, else day]")
@click.option("--off", is_flag=True, help="Close statements by hand only.")
def schedule(room: str, data: Path | None, as_json: bool, length: Length | None, off: bool) -> None:
    """Have the workers close each period once it has ended."""
    with opened_database(data, create=False) as database:
        series = close_statements.schedule(database, room, length, not off, command_key())
    if as_json:
        print_json({"length": series.length, "automatic": series.automatic})
    else:
        how = "by hand" if off else "by the workers"
        print_line(f"Room {room} has a statement for each {series.length}, closed {how}.")


@command.command("list")
@room_argument
@data_option
@json_option
def list_(room: str, data: Path | None, as_json: bool) -> None:
    """List a room's statements."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        headings = list(map(heading, read_series(connection, room).statements))
    if as_json:
        print_json({"items": headings})
    else:
        print_table(HEADING, headings)


@command.command()
@room_argument
@click.argument("number", type=int)
@data_option
@json_option
@click.option("--format", "form", type=click.Choice(SHEET_FORMATS), help="Write a sheet to standard output.")
def show(room: str, number: int, data: Path | None, as_json: bool, form: str | None) -> None:
    """Show one statement."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        statement = read_series(connection, room).numbered(number)
    if form:
        write_sheet(sys.stdout.buffer, form, ("account", *COLUMNS), sheet_rows(statement))
    else:
        _show(statement, as_json)


def _show(statement: Statement, as_json: bool) -> None:
    shown = describe(statement)
    if as_json:
        print_json(shown)
        return
    period = f"the {statement.length} of {statement.first_day} in {statement.time_zone}"
    print_line(f"Room {statement.room}, statement {statement.number}: {period}. House: {statement.house:+}")
    print_table(COLUMNS, shown["items"])
