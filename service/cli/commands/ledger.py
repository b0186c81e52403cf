"""`paipu ledger`: a player's balance and latest entries."""

from pathlib import Path

import click

from projections.ledger.accounts import balance_of, entries_for
from projections.ledger.rooms import period, time_zone
from projections.matches.names import names_of
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import limit_option, player_meant, room_option, since_option, until_option
from service.cli.printing import print_line
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database

COLUMNS = ("at", "room", "match", "seq", "kind", "points", "reason")


@click.command()
@click.argument("player", type=ID)
@data_option
@json_option
@room_option
@since_option
@until_option
@limit_option
def command(
    player: str,
    data: Path | None,
    as_json: bool,
    room: str | None,
    since: str | None,
    until: str | None,
    limit: int,
) -> None:
    """Show a player's balance and entries, newest first.

    PLAYER is an id or a display name. A period narrows the entries, and not the balance.
    """
    rooms = None if room is None else [room]
    with opened_database(data, create=False) as database, database.snapshot() as connection:
        player = player_meant(connection, player)
        balance, due = balance_of(connection, player, rooms)
        span, zone = period(connection, room, since, until), time_zone(connection, room)
        rows = entries_for(connection, player, rooms, span, None, limit + 1, newest_first=True)
        name = names_of(connection, [player]).get(player)
    if not as_json:
        owed = f" ({'owed' if due > balance else 'overpaid by'} {abs(due - balance):,})" * (due != balance)
        print_line(f"{player}{f' ({name})' if name else ''}: balance {balance:,}, due {due:,}{owed}")
    beside = {"player": player, "name": name, "balance": balance, "due": due}
    entries = [entry for _, entry in rows]
    print_list(COLUMNS, entries, limit, as_json, beside=beside, zone=zone, empty="There are no entries.")
