"""`paipu rebuild`: every projection anew."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from events.model.malformed import printable
from events.store.selection import Selection, count_matches
from service.cli.flags import data_option, json_option
from service.cli.progress import progress
from service.runtime.embedded import opened_database
from workers.jobs.rebuild import rebuild


@click.command()
@data_option
@json_option
def command(data: Path | None, as_json: bool) -> None:
    """Make every projection anew, while the service goes on.

    Audits are replayed from the events, and the ledger is folded from the recorded decisions,
    so no balance moves. Exits 1 if a match can't be replayed.
    """
    with opened_database(data, create=False) as database:
        with database.connection() as connection:
            total = count_matches(connection, Selection())
        with progress("Rebuilding", total, "matches") as advance:
            faults = rebuild(database, advance)
    if as_json:
        click.echo(json.dumps({"matches": advance.done, "faults": list(map(asdict, faults))}))
    else:
        for fault in faults:
            click.echo(printable(f"{fault.match}: {fault.message}"))
        click.echo(f"Rebuilt the projections of {advance.done:,} matches.")
    if faults:
        raise SystemExit(1)
