"""`paipu demo`: the whole service, filled with simulated play."""

from contextlib import closing
from pathlib import Path
from urllib.parse import quote

import click

from service.cli.flags import data_option, host_option, port_option
from service.runtime import settings


@click.command()
@data_option
@port_option
@host_option
def command(data: Path | None, port: int, host: str) -> None:
    """Run the service with simulated matches of both games.

    A few have planted faults. The demo has a folder of its own unless --data names one,
    and never fills a store that holds other matches.
    """
    from events.store.database import Database
    from service.demo.hall import COMPLAINANT, OVERCHARGE, fill
    from service.runtime.inline_work import wait_until_scored
    from service.runtime.serving import serving

    def prepare(database_url: str) -> None:
        with closing(Database(database_url)) as database:
            fill(database)
            wait_until_scored(database)

    with serving(data or settings.home() / "demo", host=host, port=port, prepare=prepare) as running:
        click.echo(
            f"All matches here are simulated. Last night {COMPLAINANT} was charged {OVERCHARGE} points"
        )
        click.echo("in each game, and owed less. To look into it, open:\n")
        click.echo(f"  {running.url}/#key={quote(running.key, safe='')}\n")
        click.echo(running.greeting())
        running.wait()
