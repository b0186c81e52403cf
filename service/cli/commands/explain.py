"""`paipu explain`: why a stored event is legal or not, and whether another move was allowed."""

from pathlib import Path
from typing import Any

import click

from events.languages import Language, Sentence
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lookup_flags import language_option, match_argument
from service.cli.printing import print_json, print_line
from service.usecases import explanations

ALLOWED = {False: Sentence("It was not allowed.", "不可以。"), True: Sentence("It was allowed.", "可以。")}
SEAT = click.IntRange(0, 3)


@click.command()
@match_argument
@click.argument("seq", type=int, required=False)
@data_option
@json_option
@language_option
@click.option("--seat", type=SEAT, help="Ask whether this seat could have moved right after SEQ.")
@click.option("--cards", metavar="CARDS", help="The move's cards or tiles.  [default: none, for a win]")
@click.option(
    "--move",
    metavar="NAME",
    help="Such as pass or added_kong.  [default: what the cards and the table suggest]",
)
@click.option(
    "--to", type=SEAT, help="Who would get a tribute or a return.  [default: the seat it is due to]"
)
def command(
    match: str,
    seq: int | None,
    data: Path | None,
    as_json: bool,
    language: Language,
    seat: int | None,
    **question: Any,
) -> None:
    """Explain an event, or why a move wasn't allowed.

    MATCH is an id or a replay code. Without SEQ it is the last event that can be replayed.
    """
    for flag, value in question.items():
        if value is not None and seat is None:
            raise click.UsageError(f"--{flag} needs --seat: who would have made the move?")
    with operator(data) as caller:
        if seat is None:
            answer = explanations.explain(caller, match, seq, language)
        else:
            answer = explanations.what_if(caller, match, seq, language, seat=seat, **question)
    if as_json:
        print_json(answer)
        return
    if seat is not None:
        print_line(ALLOWED[answer["allowed"]].say(language))
    for line in answer["lines"]:
        uncited = [rule for rule in line["rules"] if rule not in line["text"]]
        print_line(f"{line['text']} [{', '.join(uncited)}]" if uncited else line["text"])
