"""`paipu evidence`: a match's bundle, to standard output."""

import sys
from pathlib import Path

import click
import msgspec

from service.cli.caller import operator
from service.cli.flags import data_option
from service.cli.selection_flags import ID
from service.usecases.seal import match_evidence


@click.command()
@click.argument("match", type=ID)
@data_option
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: a bundle is always JSON.")
def command(match: str, data: Path | None) -> None:
    """Write a match's sealed events, with their proofs, to standard output.

    MATCH is an id or a replay code.
    Anyone with the public key can check the result with `paipu verify FILE --key KEY`.
    """
    with operator(data) as caller:
        bundle = match_evidence(caller, match)
    sys.stdout.buffer.write(msgspec.json.encode(bundle) + b"\n")
    if bundle.unsealed:
        click.echo(f"{bundle.unsealed:,} stored events are not sealed yet, and are left out.", err=True)
