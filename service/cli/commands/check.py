"""`paipu check`: proof that the store, the seal and the ledger agree."""

import json
from dataclasses import asdict
from pathlib import Path

import click
from tqdm import tqdm

from events.model.malformed import printable
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.progress import progress
from service.runtime import settings
from service.runtime.embedded.folder import DataFolder
from service.usecases.upkeep import check_store


@click.command()
@data_option
@json_option
def command(data: Path | None, as_json: bool) -> None:
    """Prove that the store, the seal and the ledger agree.

    It finds a row changed, removed or added in sealed history, and a projection that differs from a fresh
    fold. It changes nothing, and is safe while the service runs. Exits 1 on any fault.
    """
    folder = DataFolder(settings.data_folder(data))
    with operator(data) as caller:
        checked = check_store(caller, folder, lambda stage, total: progress(stage, total, "matches"))
        if not checked.kept_checkpoint:
            warning = (
                f"{folder.seal} doesn't keep this store's checkpoint, so a rewound tree would go unseen."
            )
            click.echo(printable(f"{warning} Run this where the worker that seals runs, too."), err=True)
        count = 0
        click.echo('{"faults": [' if as_json else "", nl=False)
        for count, fault in enumerate(checked.faults, 1):
            if as_json:
                click.echo(("" if count == 1 else ", ") + json.dumps(asdict(fault)), nl=False)
            else:
                tqdm.write(printable(": ".join(filter(None, (fault.match, fault.kind, fault.message)))))
    matches = checked.matches
    if as_json:
        rest = {"ok": not count, "matches": matches, "kept_checkpoint": checked.kept_checkpoint}
        click.echo("], " + json.dumps(rest)[1:])
    else:
        found = f"{count:,} fault{'s' * (count > 1)}" if count else "store, seal and ledger agree"
        click.echo(f"Checked {matches:,} match{'es' * (matches != 1)}: {found}.")
    if count:
        raise SystemExit(1)
