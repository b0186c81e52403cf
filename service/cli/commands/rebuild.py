"""`paipu rebuild`: every projection anew."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from events.model.malformed import printable
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.progress import progress
from service.usecases.upkeep import rebuild_store


@click.command()
@data_option
@json_option
def command(data: Path | None, as_json: bool) -> None:
    """Make every projection anew, while the service goes on.

    Audits are replayed from the events, and the ledger is folded from the recorded decisions,
    so no balance moves. Exits 1 if a match can't be replayed.
    """
    with operator(data) as caller:
        matches, faults = rebuild_store(caller, lambda stage, total: progress(stage, total, "matches"))
    if as_json:
        click.echo(json.dumps({"matches": matches, "faults": list(map(asdict, faults))}))
    else:
        for fault in faults:
            click.echo(printable(f"{fault.match}: {fault.message}"))
        click.echo(f"Rebuilt the projections of {matches:,} matches.")
    if faults:
        raise SystemExit(1)
