"""`paipu serve`: the whole service on one machine."""

from pathlib import Path

import click

from service.cli.flags import data_option, host_option, port_option, processes_option


@click.command()
@data_option
@port_option
@host_option
@processes_option("--workers", "Processes that verify and score.")
@processes_option("--api-workers", "Processes that answer requests.")
@click.option("--log-to-stderr", is_flag=True, help="Log to standard error instead of a file under --data.")
def command(
    data: Path | None, port: int, host: str, workers: int, api_workers: int, log_to_stderr: bool
) -> None:
    """Run the API, the workers, PostgreSQL and the broker.

    PAIPU_DATABASE_URL and PAIPU_BROKER_URL each name a server to use instead of paipu's own.
    Whatever dies is restarted. SIGINT or SIGTERM stops everything.
    """
    from service.runtime.serving import serving

    with serving(
        data, host=host, port=port, workers=workers, api_workers=api_workers, log_to_stderr=log_to_stderr
    ) as running:
        click.echo(running.greeting())
        running.wait()
