"""`paipu worker`: the workers alone, for a service spread over several machines."""

from pathlib import Path

import click

from service.cli.flags import data_option, processes_option


@click.command()
@data_option
@processes_option("--concurrency", "Processes that verify and score.")
@click.option(
    "--seal/--no-seal",
    default=True,
    show_default=True,
    help="Sign checkpoints with the key kept under --data. One machine does; give the others --no-seal.",
)
def command(data: Path | None, concurrency: int, seal: bool) -> None:
    """Run the workers alone.

    They use the servers that PAIPU_DATABASE_URL and PAIPU_BROKER_URL name, and log to standard error.
    """
    from service.runtime.roles import run_worker

    run_worker(data, concurrency, seal)
