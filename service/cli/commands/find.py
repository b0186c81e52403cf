"""`paipu find`: search the matches."""

from pathlib import Path

import click

from events.games import GAME_NAMES
from projections.ledger.rooms import period, time_zone
from projections.matches.replay_codes import number_of
from projections.matches.search import VERDICTS, Search, search_matches
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import limit_option, room_option, since_option, until_option
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database

COLUMNS = ("started_at", "code", "match", "game", "room", "verdict", "deals", "players")


@click.command()
@data_option
@json_option
@click.option("--player", type=ID, metavar="ID|NAME", help="An id or a display name.")
@room_option
@click.option("--game", type=click.Choice(GAME_NAMES))
@since_option
@until_option
@click.option("--verdict", type=click.Choice(VERDICTS))
@click.option("--code", metavar="DIGITS", help="A replay code (回放码).")
@limit_option
def command(
    data: Path | None,
    as_json: bool,
    player: str | None,
    room: str | None,
    game: str | None,
    since: str | None,
    until: str | None,
    verdict: str | None,
    code: str | None,
    limit: int,
) -> None:
    """Search the matches, newest first."""
    no = None if code is None else number_of(code)
    with opened_database(data, create=False) as database, database.connection() as connection:
        rooms = None if room is None else [room]
        wanted = Search(rooms, player, game, verdict, no, period(connection, room, since, until))
        found, zone = search_matches(connection, wanted, None, limit + 1), time_zone(connection, room)
    if not as_json:
        for match in found:
            seated = zip(match["players"], match["names"], strict=True)
            match["players"] = ", ".join(f"{id_} ({name})" if name else id_ for id_, name in seated)
    print_list(COLUMNS, found, limit, as_json, zone=zone, empty="No match was found.")
