"""`paipu demo`: the whole service, filled with simulated play."""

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
    from service.cli.caller import operator_at
    from service.demo.hall import COMPLAINANT, OVERCHARGE
    from service.demo.side_rooms import FRIENDS_ROOM, PRIZE_ROOM
    from service.runtime.serving import serving
    from service.usecases.demo import fill_demo

    def prepare(database_url: str) -> None:
        with operator_at(database_url) as caller:
            fill_demo(caller)

    with serving(data or settings.home() / "demo", host=host, port=port, prepare=prepare) as running:
        click.echo(
            f"All matches here are simulated. Last night {COMPLAINANT} was charged {OVERCHARGE} points"
        )
        click.echo(f"in each game, and owed less. Room {PRIZE_ROOM} pays prizes, and got a bad release.")
        click.echo(f"In room {FRIENDS_ROOM}, two players cheat. To look into it all, open:\n")
        click.echo(f"  {running.url}/#key={quote(running.key, safe='')}\n")
        click.echo(running.greeting())
        running.wait()
