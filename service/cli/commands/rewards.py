"""`paipu rewards`: what each player won or lost in a room."""

import sys
from pathlib import Path

import click

from events.files.sheets import SHEET_FORMATS, write_sheet
from projections.ledger.rewards import COLUMNS, rewards
from projections.ledger.rooms import period
from projections.matches.names import with_names
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import since_option, until_option
from service.cli.printing import print_line
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database

NAMED_COLUMNS = (COLUMNS[0], "name", *COLUMNS[1:])


@click.command()
@click.argument("room", type=ID)
@data_option
@json_option
@since_option
@until_option
@click.option("--format", "form", type=click.Choice(SHEET_FORMATS), help="Write a sheet to standard output.")
def command(
    room: str, data: Path | None, as_json: bool, since: str | None, until: str | None, form: str | None
) -> None:
    """Show what each player won or lost in a room."""
    if form and as_json:
        raise click.UsageError("give --json or --format, not both")
    if form == "xlsx" and sys.stdout.isatty():
        raise click.UsageError("xlsx is not text: send it to a file, with > FILE.xlsx")
    with opened_database(data, create=False) as database, database.snapshot() as connection:
        found = rewards(connection, room, period(connection, room, since, until))
        items = with_names(connection, found.items)
    if form:
        header = ("account", *NAMED_COLUMNS)
        accounts = [{"account": "player", **item} for item in items]
        accounts.append({"account": "house", "points": found.house})
        write_sheet(sys.stdout.buffer, form, header, ([*map(account.get, header)] for account in accounts))
        return
    if not as_json:
        print_line(f"Room {room}. House: {found.house:+,}")
    beside = {"room": room, "house": found.house}
    print_list(NAMED_COLUMNS, items, None, as_json, beside=beside, empty="Nobody won or lost anything.")
