"""`paipu collusion`: whether two players of a room cheat together."""

from math import inf
from pathlib import Path
from typing import Any

import click

from events.games import GAME_NAMES
from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import deals_option, language_option, limit_option, since_option, until_option
from service.cli.printing import print_json, print_line
from service.cli.progress import progress
from service.cli.selection_flags import ID
from service.runtime.inline_work import wait_until_scored
from service.usecases.collusion import MOST_DEALS, rank_pairs
from service.usecases.selection import Chosen

COLUMNS = ("giver", "taker", "signal", "suspicious", "enough", "p_value")


@click.command()
@data_option
@json_option
@click.option("--room", type=ID, required=True, metavar="ID", help="The room whose pairs are ranked.")
@click.option("--game", type=click.Choice(GAME_NAMES), help="Only this game's.")
@click.option("--player", type=ID, metavar="ID", help="Only the pairs that this player is one of.")
@since_option
@until_option
@deals_option(MOST_DEALS)
@language_option
@limit_option
def command(
    data: Path | None, as_json: bool, deals: int, language: Language, limit: int, **chosen: Any
) -> None:
    """Rank a room's pairs by signs of feeding, soft play and shared hands.

    It first scores and tallies whatever the workers have not. A result is a lead to review, never a
    verdict. Exits 1 if a pair is suspicious.
    """
    with operator(data) as caller:
        wait_until_scored(caller.database)
        with progress("Tallying", None, "matches") as advance:
            ranked = rank_pairs(
                caller,
                Chosen(**chosen),
                language,
                limit=limit + 1,
                most_deals=deals,
                tally_seconds=inf,
                progress=advance,
            )
    items = ranked["items"][:limit]
    if as_json:
        print_json(ranked | {"items": items, "more": len(ranked["items"]) > limit})
    else:
        for line in ranked["text"].split("\n"):
            print_line(line)
        for item in [item for item in items if item["suspicious"]] or items[:1]:
            print_line("")
            print_line(f"{item['giver']} → {item['taker']}: {item['signal']}")
            for line in item["text"].split("\n"):
                print_line(f"  {line}")
            for move in item["examples"]:
                print_line(f"    {move['match']} seq {move['seq']}")
        if items:
            print_line("")
            print_list(COLUMNS, ranked["items"], limit, as_json=False)
    if ranked["verdict"] == "suspicious":
        raise SystemExit(1)
