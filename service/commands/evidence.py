"""`paipu evidence`: a match's bundle, to standard output."""

import sys
from pathlib import Path

import click
import msgspec

from events.seal.evidence import evidence
from events.store.matches import find_match
from service.embedded import opened_database
from service.flags import data_option
from service.selection_flags import ID


@click.command()
@click.argument("match", type=ID)
@data_option
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: a bundle is always JSON.")
def command(match: str, data: Path | None) -> None:
    """Write a match's sealed events, with their proofs, to standard output.

    Anyone with the public key can check the result with `paipu verify FILE --key KEY`.
    """
    with opened_database(data, create=False) as database, database.snapshot() as connection:
        bundle = evidence(connection, find_match(connection, match))
    sys.stdout.buffer.write(msgspec.json.encode(bundle) + b"\n")
    if bundle.unsealed:
        click.echo(f"{bundle.unsealed:,} stored events are not sealed yet, and are left out.", err=True)
