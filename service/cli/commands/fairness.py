"""`paipu fairness`: whether the hands dealt are what chance gives."""

from pathlib import Path

import click

from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import deals_option, language_option, limit_option
from service.cli.printing import print_line
from service.cli.selection_flags import Chosen, selection_flags
from service.usecases.fairness import MOST_AMONG, MOST_DEALS, judge_dealing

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
@deals_option(MOST_DEALS)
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
    """Compare the hands that were dealt with chance.

    With --player it looks at that player's hands, and otherwise at every player's, every seat's
    and the whole table's.
    Exits 1 if the verdict is "unusual".
    """
    if among and chosen.player is None:
        raise click.UsageError("--among goes with --player")
    with operator(data) as caller:
        shown = judge_dealing(caller, chosen, language, among=among or 1, most_deals=deals)
    if as_json:
        print_list(COLUMNS, shown["items"], limit, as_json, beside=shown)
    else:
        for line in shown["text"].split("\n"):
            print_line(line)
        for columns, rows in (COLUMNS[2:], shown["tables"]), (COLUMNS, shown["items"]):
            if rows:
                print_line("")
                print_list(columns, rows, limit, as_json)
    if shown["verdict"] == "unusual":
        raise SystemExit(1)
