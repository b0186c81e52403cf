"""`paipu dispute`: open a player's complaint, look into it, and settle it."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from events.model.limits import MAX_POINTS, MAX_TEXT_LENGTH
from events.store.database import Database
from events.store.matches import find_match
from projections.disputes.case import STATUSES, Case, find_case, list_cases
from projections.disputes.showing import describe, heading
from projections.ledger.decisions import Figures
from projections.matches.replay_codes import match_meant
from service.access import open_deals
from service.cli.flags import data_option, json_option
from service.cli.lookup_flags import asker
from service.cli.printing import command_key, print_json, print_line, print_table
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database
from service.usecases.disputes import Desk

LIST_COLUMNS = ("id", "status", "opened_at", "room", "match", "seq", "player", "text")


def _text(text: str) -> str:
    if not 0 < len(text) <= MAX_TEXT_LENGTH:
        raise ValueError(f"expected 1 to {MAX_TEXT_LENGTH:,} characters")
    return text.encode().decode()


def _points(text: str) -> Figures:
    figures = [int(figure) for figure in text.split(",")]
    if len(figures) != 4 or max(map(abs, figures)) > MAX_POINTS:
        raise ValueError("expected four integers, by seat, such as -8,24,-8,-8")
    return figures[0], figures[1], figures[2], figures[3]


case_argument = click.argument("case_id", metavar="ID")
text_option = click.option("--text", type=_text, metavar="TEXT", help="Why.")


def shows_a_case(step: Callable[..., Case]) -> Callable[..., None]:
    """Gives a command the store, and prints the case that it returns."""

    @data_option
    @json_option
    @click.option("--lang", "language", type=click.Choice(["en", "zh"]), default="en", show_default=True)
    @wraps(step)
    def run(data: Path | None, as_json: bool, language: str, **arguments: Any) -> None:
        with opened_database(data, create=False) as database:
            case = step(database, **arguments)
            with database.connection() as connection:
                match = find_match(connection, case.opened.match)
                open_deals.guard(connection, asker(), match, case.opened.seq, "disputes")
        shown = describe(case, match)
        if as_json:
            print_json(shown)
        else:
            _print_case(shown, language)

    return run


def _desk(database: Database) -> Desk:
    return Desk(database, command_key())


@click.group()
def command() -> None:
    """Open, decide and reverse disputes, and void matches."""


@command.command("open")
@click.argument("match", type=ID)
@click.argument("seq", type=int, required=False)
@click.option("--text", type=_text, metavar="TEXT", required=True, help="The complaint.")
@click.option("--player", type=ID, metavar="ID", help="Who complains.")
@click.option("--void", is_flag=True, help="Ask for the whole match to be voided.")
@shows_a_case
def open_(database: Database, match: str, seq: int | None, text: str, player: str | None, void: bool) -> Case:
    """Open a dispute on an event, with the audit's answer."""
    if seq is None and not void:
        raise click.UsageError("give SEQ, any event of the disputed deal, or --void for the whole match")
    with database.connection() as connection:
        found = match_meant(connection, match)
    return _desk(database).open(found, 1 if seq is None else seq, text, player, void=void)


@command.command()
@case_argument
@shows_a_case
def show(database: Database, case_id: str) -> Case:
    """Show a dispute and its steps."""
    with database.connection() as connection:
        return find_case(connection, case_id)


@command.command()
@case_argument
@click.argument("text", type=_text)
@shows_a_case
def note(database: Database, case_id: str, text: str) -> Case:
    """Add a note."""
    return _desk(database).note(case_id, text)


@command.command()
@case_argument
@click.option("--dry-run", is_flag=True, help="Show what would move, and move nothing.")
@click.option("--points", type=_points, metavar="A,B,C,D", help="By seat.  [default: what the rules give]")
@text_option
@shows_a_case
def uphold(database: Database, case_id: str, dry_run: bool, points: Figures | None, text: str | None) -> Case:
    """Score the deal anew, and post the difference."""
    return _desk(database).uphold(case_id, points, text, dry_run=dry_run)


@command.command()
@case_argument
@text_option
@shows_a_case
def reject(database: Database, case_id: str, text: str | None) -> Case:
    """Close a dispute, moving nothing."""
    return _desk(database).reject(case_id, text)


@command.command()
@case_argument
@text_option
@shows_a_case
def reverse(database: Database, case_id: str, text: str | None) -> Case:
    """Take back what an upheld dispute posted."""
    return _desk(database).reverse(case_id, text)


@command.command("list")
@data_option
@json_option
@click.option("--status", type=click.Choice(STATUSES))
@click.option("--room", type=ID, metavar="ID")
@click.option("--match", type=ID, metavar="ID")
@click.option("--player", type=ID, metavar="ID")
@click.option("--limit", type=click.IntRange(1, 1000), default=50, show_default=True)
def list_(data: Path | None, as_json: bool, limit: int, **equal: str | None) -> None:
    """List disputes, newest first."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        headings = list(map(heading, list_cases(connection, equal, None, None, limit)))
    if as_json:
        print_json({"items": headings})
    else:
        print_table(LIST_COLUMNS, headings)


def _print_case(shown: dict[str, Any], language: str) -> None:
    about = "the whole of" if shown["void"] else f"seq {shown['seq']} of"
    print_line(f"Dispute {shown['id']} is {shown['status']}: {about} {shown['match']}, room {shown['room']}.")
    print_line("")
    for line in shown["answer"]["explanation"][language]["text"].splitlines():
        print_line(f"  {line}")
    print_line("")
    print_table(("step", "at", "key", "text"), shown["steps"])
    last = shown["steps"][-1]
    if last["step"] in ("dry_run", "upheld", "reversed"):
        print_line("")
        verb = "would move" if last["step"] == "dry_run" else "moved"
        print_line(f"This {verb}:" if shown["changes"] else f"No points {verb}.")
        if shown["changes"]:
            print_table(("seq", "account", "player", "before", "points", "after"), shown["changes"])
