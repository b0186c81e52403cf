"""`python -m tests.faults`: the fault harness, at any size."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from service.cli.progress import progress
from tests.faults.harness import run


@click.command()
@click.option("--kills", type=click.IntRange(5), default=200, show_default=True)
@click.option(
    "--seed", type=int, default=1, show_default=True, help="Sets the play, the blows and the pauses."
)
def main(kills, seed):
    """Kill a service's parts while feeding it, and check that nothing was lost or paid twice."""
    with TemporaryDirectory(prefix="paipu-faults-") as folder, progress("Killing", kills, "kills") as advance:
        outcome = run(Path(folder), seed, kills, advance)
    click.echo(json.dumps(outcome, indent=2))
    click.echo("Every acknowledged event is stored once, and the ledger equals an undisturbed run's.")


main()
