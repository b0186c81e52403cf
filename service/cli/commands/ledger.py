"""`paipu ledger`: a player's balance and latest entries."""

from pathlib import Path
from typing import Any

import click

from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import limit_option, room_option, since_option, until_option
from service.cli.printing import print_line
from service.cli.selection_flags import ID
from service.cli.sheets import format_option, print_sheet
from service.usecases.ledgers import Wanted, ledger_sheet, read_ledger

COLUMNS = ("at", "room", "match", "seq", "kind", "points", "reason")
# Shown once an entry is a correction, a prize or a grant.
WHY = ("cause", "posted_at", "text")


@click.command()
@click.argument("player", type=ID)
@data_option
@json_option
@room_option
@since_option
@until_option
@limit_option
@format_option
def command(
    player: str,
    data: Path | None,
    as_json: bool,
    room: str | None,
    since: str | None,
    until: str | None,
    limit: int,
    form: str | None,
) -> None:
    """Show a player's balance and entries, newest first.

    PLAYER is an id or a display name. A period narrows the entries, and not the balance.
    """
    wanted = Wanted(player, room, since, until, newest_first=True, or_name=True)
    with operator(data) as caller:
        if form:
            return print_sheet(ledger_sheet(caller, wanted), form, as_json)
        ledger = read_ledger(caller, wanted, None, limit + 1)
    if not as_json:
        print_line(_summary(ledger.account, room))
    entries = [entry for _, entry in ledger.entries]
    columns = (*COLUMNS, *WHY) if any(entry["reason"] for entry in entries) else COLUMNS
    empty = "There are no entries."
    return print_list(columns, entries, limit, as_json, beside=ledger.account, zone=ledger.zone, empty=empty)


def _summary(account: dict[str, Any], room: str | None) -> str:
    who = account["player"] + (f" ({account['name']})" if account["name"] else "")
    if not account["known"]:
        return f"{who}: no such player has played{f' in room {room}' if room else ''}."
    balance, due = account["balance"], account["due"]
    owed = f" ({'owed' if due > balance else 'overpaid by'} {abs(due - balance):,})" * (due != balance)
    return f"{who}: balance {balance:,}, due {due:,}{owed}"
