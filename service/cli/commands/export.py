"""`paipu export`: stored records, to standard output."""

import shlex
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import click

from events.files.writers import RECORD_FORMATS, write_record
from events.model.malformed import printable
from service.cli.caller import operator
from service.cli.flags import data_option
from service.cli.progress import progress
from service.cli.selection_flags import selection_flags
from service.usecases.records import LEFT_OUT, Cursor, count_chosen, count_left_out, export_records
from service.usecases.selection import Chosen


@click.command()
@data_option
@selection_flags
@click.option("--format", "form", type=click.Choice(RECORD_FORMATS), default="jsonl", show_default=True)
@click.option("--after", metavar="MATCH:SEQ", help="Resume after this event: the last one already written.")
@click.option("--limit", type=click.IntRange(1, sys.maxsize), metavar="N", help="Stop after N events.")
def command(data: Path | None, chosen: Chosen, form: str, after: str | None, limit: int | None) -> None:
    """Write stored events to standard output, as they were sent.

    The last line is their count, so that a reader can tell a file that was cut off.
    The cursor to resume from goes to standard error.
    """
    if form == "xlsx" and sys.stdout.isatty():
        raise click.UsageError("xlsx is not text: send it to a file, with > FILE.xlsx")
    cursor = None if after is None else Cursor.parse(after)
    last = b""

    def noting_the_last(lines: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal last
        for line in lines:
            last = line
            yield line

    with operator(data) as caller:
        total = None if cursor else count_chosen(caller, chosen)
        with progress("Exporting", total, "matches") as advance:
            lines = export_records(caller, chosen, cursor, advance)
            count = write_record(sys.stdout.buffer, form, noting_the_last(islice(lines, limit)))
        if expired := count_left_out(caller, chosen):
            click.echo(LEFT_OUT.fill(expired), err=True)
    sys.stdout.buffer.flush()
    cursor = Cursor.at(last) if last else cursor
    resume = f"; resume with --after {shlex.quote(str(cursor))}" if cursor else ""
    click.echo(printable(f"Exported {count:,} events{resume}"), err=True)
