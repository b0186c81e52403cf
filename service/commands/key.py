"""`paipu key`: make, list and revoke the keys of the API."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from projections import keys
from service.asking import asker
from service.embedded import opened_database
from service.flags import data_option, json_option
from service.listing import print_list
from service.printing import print_json, print_line
from service.selection_flags import ID

COLUMNS = ("id", "role", "rooms", "label", "created_at", "created_by")


@click.group()
def command() -> None:
    """Make, list and revoke keys."""


@command.command()
@click.argument("role", type=click.Choice(keys.ROLES))
@data_option
@json_option
@click.option("--room", "rooms", type=ID, metavar="ID", multiple=True, help="Limit it; may be repeated.")
@click.option("--label", type=ID, metavar="TEXT", help="Whose key it is, or what it is for.")
def make(
    role: keys.Role, data: Path | None, as_json: bool, rooms: tuple[str, ...], label: str | None
) -> None:
    """Make a key, and print its secret, which is shown only once."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        key, secret = keys.make_key(connection, role, rooms or None, label, by=asker())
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
    with opened_database(data, create=False) as database, database.connection() as connection:
        rows = list(map(asdict, keys.list_keys(connection, None, None, sys.maxsize, revoked=revoked)))
    if not as_json:
        rows = [row | {"rooms": row["rooms"] or "(all)"} for row in rows]
    print_list((*COLUMNS, "revoked_at") if revoked else COLUMNS, rows, None, as_json, empty="There are none.")


@command.command()
@click.argument("key_id", metavar="ID", type=ID)
@data_option
@json_option
def revoke(key_id: str, data: Path | None, as_json: bool) -> None:
    """Revoke a key, at once and in every process."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        keys.revoke_key(connection, key_id, by=asker())
    if as_json:
        print_json({"id": key_id, "revoked": True})
    else:
        print_line(f"Key {key_id} is revoked.")
