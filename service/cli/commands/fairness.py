"""`paipu fairness`: whether the hands dealt are what chance gives."""

from dataclasses import replace
from pathlib import Path

import click

from events.languages import Language
from projections.fair_play.deals.judging import MOST_AMONG, MOST_DEALS, fairness
from projections.fair_play.deals.wording import describe
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import language_option, limit_option, player_meant
from service.cli.printing import print_line
from service.cli.selection_flags import Chosen, selection_flags
from service.runtime.embedded import opened_database

COLUMNS = ("player", "seat", "game", "prize", "hands", "observed", "expected", "p_uncorrected", "p_value")


@click.command()
@data_option
@json_option
@selection_flags
@click.option(
    "--among",
    type=click.IntRange(1, MOST_AMONG),
    metavar="N",
    help="The player was picked from N, for bad luck: allow for them all.",
)
@click.option(
    "--deals",
    type=click.IntRange(1, 10**9),
    default=MOST_DEALS,
    show_default=True,
    metavar="N",
    help="Read at most the latest N deals.",
)
@language_option
@limit_option
def command(
    data: Path | None,
    as_json: bool,
    chosen: Chosen,
    among: int | None,
    deals: int,
    language: Language,
    limit: int,
) -> None:
    """Compare the jokers, wilds and reds dealt with chance.

    With --player it looks at that player's hands, and otherwise at every player's and every seat's.
    Exits 1 if the verdict is "unusual".
    """
    if among and chosen.player is None:
        raise click.UsageError("--among goes with --player")
    with opened_database(data, create=False) as database, database.snapshot() as connection:
        if chosen.player is not None:
            chosen = replace(chosen, player=player_meant(connection, chosen.player))
        found = fairness(connection, chosen.selection(connection), among=among or 1, most_deals=deals)
    shown = describe(found, language)
    if not as_json:
        for line in shown["text"].split("\n") + [""] * bool(found.items):
            print_line(line)
    if as_json or found.items:
        print_list(COLUMNS, shown["items"], limit, as_json, beside=shown)
    if found.verdict == "unusual":
        raise SystemExit(1)
