"""`paipu api`: the API alone, for a service spread over several machines."""

from pathlib import Path

import click

from service.cli.flags import data_option, host_option, port_option, processes_option


@click.command()
@data_option
@port_option
@host_option
@processes_option("--workers", "Processes that answer requests.")
@click.option("--inherited-fd", type=int, hidden=True)
def command(data: Path | None, port: int, host: str, workers: int, inherited_fd: int | None) -> None:
    """Run the API alone.

    It uses the servers that PAIPU_DATABASE_URL and PAIPU_BROKER_URL name, and logs to standard error.
    The data folder holds only the first operator key, and is not needed with PAIPU_ADMIN_KEY.
    """
    from service.runtime.roles import run_api

    run_api(data, host, port, workers, inherited_fd)
