"""`paipu evidence`: a match's bundle, to standard output."""

import sys
from pathlib import Path

import click
import msgspec

from events.seal.evidence import evidence
from projections.matches.replay_codes import match_meant
from service.access import open_deals
from service.cli.flags import data_option
from service.cli.lookup_flags import asker
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database


@click.command()
@click.argument("match", type=ID)
@data_option
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: a bundle is always JSON.")
def command(match: str, data: Path | None) -> None:
    """Write a match's sealed events, with their proofs, to standard output.

    MATCH is an id or a replay code.
    Anyone with the public key can check the result with `paipu verify FILE --key KEY`.
    """
    with opened_database(data, create=False) as database:
        with database.snapshot() as connection:
            found = match_meant(connection, match)
            bundle = evidence(connection, found)
        shown = max((leaf.last for leaf in bundle.event_leaves), default=1)
        with database.connection() as connection:
            open_deals.guard(connection, asker(), found, shown, "evidence")
    sys.stdout.buffer.write(msgspec.json.encode(bundle) + b"\n")
    if bundle.unsealed:
        click.echo(f"{bundle.unsealed:,} stored events are not sealed yet, and are left out.", err=True)
