"""`--format csv|tsv|xlsx`: a whole list as a sheet on standard output."""

import sys

import click

from events.files.sheets import SHEET_FORMATS
from service.usecases.sheets import Sheet

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(SHEET_FORMATS),
    help="Write all of it as a sheet to standard output.",
)


def print_sheet(sheet: Sheet, form: str, as_json: bool) -> None:
    if as_json:
        raise click.UsageError("give --json or --format, not both")
    if form == "xlsx" and sys.stdout.isatty():
        raise click.UsageError("xlsx is not text: send it to a file, with > FILE.xlsx")
    sheet.write(sys.stdout.buffer, form)
