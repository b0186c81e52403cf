"""`paipu explain`: why a stored event is legal or not, and whether another move was allowed."""

from pathlib import Path

import click

from events.languages import Language
from projections.matches.replay_codes import match_meant
from projections.replay.explanations import explain, what_if
from service.access import open_deals
from service.cli.flags import data_option, json_option
from service.cli.lookup_flags import asker, language_option, match_argument
from service.cli.printing import print_json, print_line
from service.runtime.embedded import opened_database

ALLOWED = {"en": ("It was not allowed.", "It was allowed."), "zh": ("不可以。", "可以。")}
MAX_CARDS_LENGTH = 500


def _cards(text: str) -> str:
    if len(text) > MAX_CARDS_LENGTH:
        raise ValueError(f"expected at most {MAX_CARDS_LENGTH} characters")
    return text.encode().decode()


@click.command()
@match_argument
@click.argument("seq", type=int, required=False)
@data_option
@json_option
@language_option
@click.option(
    "--seat", type=click.IntRange(0, 3), help="Ask whether this seat could have moved right after SEQ."
)
@click.option(
    "--cards", type=_cards, metavar="CARDS", help="The move's cards or tiles.  [default: none, for a win]"
)
def command(
    match: str,
    seq: int | None,
    data: Path | None,
    as_json: bool,
    language: Language,
    seat: int | None,
    cards: str | None,
) -> None:
    """Explain an event, or why a move wasn't allowed.

    MATCH is an id or a replay code. Without SEQ it is the last event that can be replayed.
    """
    if cards is not None and seat is None:
        raise click.UsageError("--cards needs --seat: who would have played them?")
    with opened_database(data, create=False) as database, database.connection() as connection:
        found = match_meant(connection, match)
        if seat is None:
            answer, what = explain(connection, found, seq, language), "explain"
        else:
            answer, what = what_if(connection, found, seq, seat, cards, language), "what-if"
        open_deals.guard(connection, asker(), found, answer["seq"], what)
    if as_json:
        print_json(answer)
        return
    if seat is not None:
        print_line(ALLOWED[language][answer["allowed"]])
    for line in answer["lines"]:
        uncited = [rule for rule in line["rules"] if rule not in line["text"]]
        print_line(f"{line['text']} [{', '.join(uncited)}]" if uncited else line["text"])
