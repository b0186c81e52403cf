"""`paipu check`: proof that the store, the seal and the ledger agree."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from events.model.malformed import printable
from events.seal.check_tree import check_kept, check_seal
from events.store.database import Database
from events.store.faults import Fault
from events.store.selection import Selection, count_matches
from service.cli.flags import data_option, json_option
from service.cli.progress import progress
from service.runtime import settings
from service.runtime.embedded import opened_database
from service.runtime.embedded.folder import DataFolder
from workers.jobs.check import check_projections


@click.command()
@data_option
@json_option
def command(data: Path | None, as_json: bool) -> None:
    """Prove that the store, the seal and the ledger agree.

    It finds a row changed, removed or added in sealed history, and a projection that differs from a fresh
    fold. It changes nothing, and is safe while the service runs. Exits 1 on any fault.
    """
    folder = DataFolder(settings.data_folder(data))
    with opened_database(data, create=False) as database:
        with database.connection() as connection:
            matches = count_matches(connection, Selection())
        against_kept = check_kept(database, folder.seal)
        if against_kept is None:
            warning = (
                f"{folder.seal} doesn't keep this store's checkpoint, so a rewound tree would go unseen."
            )
            click.echo(printable(f"{warning} Run this where the worker that seals runs, too."), err=True)
        count = 0
        # Faults are printed as they are found, since a store can have more of them than fit in memory.
        click.echo('{"faults": [' if as_json else "", nl=False)
        for count, fault in enumerate(_faults(database, against_kept or [], matches), 1):
            if as_json:
                click.echo(("" if count == 1 else ", ") + json.dumps(asdict(fault)), nl=False)
            else:
                click.echo(printable(": ".join(filter(None, (fault.match, fault.kind, fault.message)))))
    if as_json:
        rest = {"ok": not count, "matches": matches, "kept_checkpoint": against_kept is not None}
        click.echo("], " + json.dumps(rest)[1:])
    else:
        found = f"{count:,} fault{'s' * (count > 1)}" if count else "store, seal and ledger agree"
        click.echo(f"Checked {matches:,} match{'es' * (matches != 1)}: {found}.")
    if count:
        raise SystemExit(1)


def _faults(database: Database, known: list[Fault], matches: int) -> Iterator[Fault]:
    yield from known
    for description, check in ("Checking the seal", check_seal), ("Checking the ledger", check_projections):
        with progress(description, matches, "matches") as advance:
            for fault in check(database, advance):
                advance.clear()
                yield fault
