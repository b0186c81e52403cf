"""`paipu key`: make, list and revoke the keys of the API."""

from dataclasses import asdict
from pathlib import Path

import click

from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.printing import print_json, print_line
from service.cli.selection_flags import ID
from service.usecases import keys
from service.usecases.keys import ROLES, Role

COLUMNS = ("id", "role", "rooms", "label", "created_at", "created_by")


@click.group()
def command() -> None:
    """Make, list and revoke keys."""


@command.command()
@click.argument("role", type=click.Choice(ROLES))
@data_option
@json_option
@click.option("--room", "rooms", type=ID, metavar="ID", multiple=True, help="Limit it; may be repeated.")
@click.option("--label", metavar="TEXT", help="Whose key it is, or what it is for.")
def make(role: Role, data: Path | None, as_json: bool, rooms: tuple[str, ...], label: str | None) -> None:
    """Make a key, and print its secret, which is shown only once."""
    with operator(data) as caller:
        key, secret = keys.make_key(caller, role, rooms or None, label)
    if as_json:
        print_json(asdict(key) | {"key": secret})
    else:
        click.echo(f"Made the {role} key {key.id}. Its secret can't be shown again.", err=True)
        print_line(secret)


@command.command("list")
@data_option
@json_option
@click.option("--revoked", is_flag=True, help="List the revoked keys instead.")
def list_(data: Path | None, as_json: bool, revoked: bool) -> None:
    """List the keys in force, oldest first."""
    with operator(data) as caller:
        rows = list(map(asdict, keys.list_keys(caller, revoked=revoked)))
    if not as_json:
        rows = [row | {"rooms": row["rooms"] or "(all)"} for row in rows]
    print_list((*COLUMNS, "revoked_at") if revoked else COLUMNS, rows, None, as_json, empty="There are none.")


@command.command()
@click.argument("key_id", metavar="ID", type=ID)
@data_option
@json_option
def revoke(key_id: str, data: Path | None, as_json: bool) -> None:
    """Revoke a key, at once and in every process."""
    with operator(data) as caller:
        keys.revoke_key(caller, key_id)
    if as_json:
        print_json({"id": key_id, "revoked": True})
    else:
        print_line(f"Key {key_id} is revoked.")
