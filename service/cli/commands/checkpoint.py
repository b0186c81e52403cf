"""`paipu checkpoint`: the seal's checkpoints, and proof that one extends another."""

import json
import sys
from pathlib import Path

import click

from events.model.malformed import printable
from events.seal.witness import claimed_size, prove_consistent, saved_note
from service.cli.bundles import naming, public_key, read_whole
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.runtime import settings
from service.runtime.embedded.folder import DataFolder
from service.usecases import seal


@click.group()
def command() -> None:
    """Show the seal's checkpoint, or prove that it extends an older one."""


@command.command()
@data_option
@json_option
def show(data: Path | None, as_json: bool) -> None:
    """Print the latest checkpoint; with --json, the public key too."""
    with operator(data) as caller:
        answer = seal.latest_checkpoint(caller)
    # The note is signed as UTF-8, whatever the terminal's encoding is.
    sys.stdout.buffer.write((json.dumps(answer) + "\n" if as_json else answer["checkpoint"]).encode())


@command.command()
@click.argument("older")
@data_option
def prove(older: str, data: Path | None) -> None:
    """Print the latest checkpoint, with proof that it extends OLDER, as JSON.

    OLDER is a file with a checkpoint: by itself, as the route gives it, or in an evidence bundle.
    """
    with naming(older):
        size = claimed_size(saved_note(read_whole(older)))
    with operator(data) as caller:
        click.echo(json.dumps(seal.prove_extension(caller, size)))


@command.command()
@click.argument("older")
@click.argument("proof")
@click.option("--key", required=True, metavar="PUBLIC_KEY", help="The seal's public key, or a file with it.")
@json_option
def verify(older: str, proof: str, key: str, as_json: bool) -> None:
    """Check, with no server, that history was not rewritten since OLDER.

    PROOF is what `paipu checkpoint prove` or GET /v1/checkpoint/consistency gave, or - for standard input.
    Exits 2 if it doesn't hold.
    """
    trusted = public_key(key)
    with naming(older):
        note = saved_note(read_whole(older))
    with naming(proof):
        old, new = prove_consistent(note, read_whole(proof), trusted)
    if as_json:
        ends = {name: {"origin": c.origin, "size": c.size} for name, c in (("older", old), ("newer", new))}
        click.echo(json.dumps({"consistent": True, **ends}))
        return
    click.echo(f"The tree of {new.size:,} leaves extends the one of {old.size:,}: nothing was rewritten.")
    if old.origin != new.origin:
        click.echo(printable(f"The origin changed in between, from {old.origin} to {new.origin}."))


@command.command()
@data_option
@json_option
@click.confirmation_option(prompt="Accept the database as it stands, even if it was rewound or rewritten?")
def restart(data: Path | None, as_json: bool) -> None:
    """Go on sealing under a new origin, after the sealer has refused.

    It signs the tree as it now is, so run `paipu check` first. With no key in --data, it makes a new one.
    """
    folder = DataFolder(settings.data_folder(data))
    with operator(data) as caller:
        folder.create()
        answer = seal.restart_seal(caller, folder.seal)
    plain = "The seal goes on from {size:,} leaves under a new origin, {origin}.\nPublic key: {public_key}"
    click.echo(json.dumps(answer) if as_json else plain.format(**answer))
