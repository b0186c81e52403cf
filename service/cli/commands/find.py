"""`paipu find`: search the matches."""

from pathlib import Path

import click

from events.games import GAME_NAMES
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import limit_option, room_option, since_option, until_option
from service.cli.put_right import with_put_right
from service.cli.selection_flags import ID
from service.cli.sheets import format_option, print_sheet
from service.usecases import search
from service.usecases.search import VERDICTS

COLUMNS = ("started_at", "code", "match", "game", "room", "verdict", "deals", "players")


@click.command()
@data_option
@json_option
@click.option("--player", type=ID, metavar="ID|NAME", help="An id or a display name.")
@click.option("--other-player", type=ID, metavar="ID|NAME", help="Another player at the same table.")
@room_option
@click.option("--sitting", type=ID, metavar="ID", help="Only the matches of this sitting.")
@click.option("--server", type=ID, metavar="BUILD", help="Only those of this build of the game server.")
@click.option("--game", type=click.Choice(GAME_NAMES))
@since_option
@until_option
@click.option("--verdict", type=click.Choice(VERDICTS))
@click.option("--code", metavar="DIGITS", help="A replay code (回放码).")
@limit_option
@format_option
def command(data: Path | None, as_json: bool, limit: int, form: str | None, **given: str | None) -> None:
    """Search the matches, newest first."""
    filters = search.MatchFilters(**given)
    with operator(data) as caller:
        if form:
            print_sheet(search.matches_sheet(caller, filters), form, as_json)
            return
        found, zone = (
            search.find_matches(caller, filters, None, limit + 1),
            search.zone_of(caller, filters.room),
        )
    if not as_json:
        for match in found:
            match["verdict"] = match["verdict"] and with_put_right(match["verdict"], match)
            if match.get("expired"):
                match["verdict"] += " [expired]"
            seated = zip(match["players"], match["names"], strict=True)
            match["players"] = ", ".join(f"{id_} ({name})" if name else id_ for id_, name in seated)
    print_list(COLUMNS, found, limit, as_json, zone=zone, empty="No match was found.")
