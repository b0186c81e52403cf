"""`paipu status`: how far behind the workers are, and the matches that they can't go on with."""

from dataclasses import asdict
from pathlib import Path

import click

from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import limit_option, room_option
from service.cli.printing import print_json, print_line
from service.runtime.embedded import opened_database
from workers.queue import backlog


@click.command()
@data_option
@json_option
@room_option
@click.option("--list", "listed", type=click.Choice(["waiting", "set-aside"]), help="List those matches.")
@limit_option
def command(data: Path | None, as_json: bool, room: str | None, listed: str | None, limit: int) -> None:
    """Show the backlog, and the matches that are held up."""
    rooms = None if room is None else [room]
    with opened_database(data, create=False) as database, database.connection() as connection:
        if listed:
            waiting = listed == "waiting"
            rows = (backlog.waiting if waiting else backlog.set_aside)(connection, rooms, 0, limit + 1)
            columns = ("match", "room", "missing_seq" if waiting else "error")
            print_list(columns, rows, limit, as_json, empty="There are none.")
            return
        status = backlog.status(connection, rooms)
    if as_json:
        print_json(asdict(status))
        return
    oldest = max(status.oldest_work_seconds, status.oldest_unsealed_seconds)
    print_line(f"Backlog: {status.backlog:,}" + f" (the oldest for {oldest:,.0f} s)" * bool(status.backlog))
    print_line(f"Waiting on a gap: {status.waiting:,}" + " (see --list waiting)" * bool(status.waiting))
    print_line(f"Set aside: {status.set_aside:,}" + " (see --list set-aside)" * bool(status.set_aside))
