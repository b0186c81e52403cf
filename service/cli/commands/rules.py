"""`paipu rules`: what a cited rule says."""

import click

from events.games import GAME_NAMES
from events.languages import LANGUAGES, Language
from projections.games import rulebook
from service.cli.flags import json_option
from service.cli.printing import print_json, print_line


@click.command()
@click.argument("numbers", metavar="[RULE]...", nargs=-1)
@click.option("--game", type=click.Choice(GAME_NAMES), help="Only this game's rules, and the hall's.")
@click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", show_default=True)
@json_option
def command(numbers: tuple[str, ...], game: str | None, language: Language, as_json: bool) -> None:
    """Show the rules that findings and explanations cite.

    RULE is a number such as W19. Without one, all are shown.
    """
    if numbers and game:
        raise click.UsageError("give rules or --game, not both")
    rules = [rulebook.find_rule(number, language) for number in numbers] or rulebook.list_rules(
        language, game
    )
    for rule in rules:
        if as_json:
            print_json(rule)
            continue
        print_line(f"{rule['rule']}  {rule['title']}")
        for line in rule["text"].splitlines():
            print_line(f"    {line}")
