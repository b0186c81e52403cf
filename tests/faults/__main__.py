"""`python -m tests.faults`: the fault harness, at any size."""

import json
from pathlib import Path
from shutil import rmtree
from tempfile import mkdtemp

import click

from events.store.deadlines import SILENCE_SECONDS
from service.cli.progress import progress
from tests.faults.harness import run


@click.command()
@click.option("--faults", "--kills", type=click.IntRange(8), default=200, show_default=True)
@click.option(
    "--seed", type=int, default=1, show_default=True, help="Sets the play, the faults and the pauses."
)
@click.option(
    "--silence", type=int, default=SILENCE_SECONDS, show_default=True, help="PAIPU_SILENCE_SECONDS."
)
def main(faults, seed, silence):
    """Make a service's parts fail while feeding it, and check that nothing was lost or paid twice."""
    folder = Path(mkdtemp(prefix="paipu-faults-"))
    click.echo(f"The service's logs are in {folder}, which stays unless the run passes.", err=True)
    with progress("Failing", faults, "faults") as advance:
        outcome = run(folder, seed, faults, silence, advance)
    rmtree(folder)
    click.echo(json.dumps(outcome, indent=2))
    click.echo("Every acknowledged event is stored once, and the ledger equals an undisturbed run's.")


main()
