"""`paipu dispute`: open a player's complaint, look into it, and settle it."""

from collections.abc import Callable, Iterator
from functools import wraps
from pathlib import Path
from typing import Any

import click

from events.languages import Language
from events.model.limits import MAX_POINTS, MAX_TEXT_LENGTH
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import language_option
from service.cli.printing import print_json, print_line, print_table
from service.cli.selection_flags import ID
from service.cli.sheets import format_option, print_sheet
from service.usecases import disputes, remedies
from service.usecases.caller import Caller
from service.usecases.disputes import STATUSES, Complaint, Shown
from service.usecases.remedies import Figures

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
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would move, and move nothing.")


def shows_a_case(step: Callable[..., Shown]) -> Callable[..., None]:
    """Gives a command its caller, and prints the case that it returns."""

    @data_option
    @json_option
    @language_option
    @wraps(step)
    def run(data: Path | None, as_json: bool, language: Language, **arguments: Any) -> None:
        with operator(data) as caller:
            shown = step(caller, **arguments)
        if as_json:
            print_json(shown)
        else:
            _print_case(shown, language)

    return run


@click.group()
def command() -> None:
    """Open, decide and reverse disputes, and void matches."""


@command.command("open")
@click.argument("match", type=ID)
@click.argument("seq", type=int, required=False)
@click.option("--text", type=_text, metavar="TEXT", required=True, help="The complaint.")
@click.option("--player", type=ID, metavar="ID", help="Who complains.")
@click.option("--void", is_flag=True, help="Ask for the whole match to be voided.")
@click.option("--ticket", type=ID, metavar="ID", help="Your own id for it: a retry gives the same case.")
@click.option(
    "--collusion",
    type=ID,
    nargs=3,
    metavar="GIVER TAKER SIGNAL",
    help="The collusion result that it is about.",
)
@shows_a_case
def open_(caller: Caller, collusion: tuple[str, str, str] | None, **complaint: Any) -> Shown:
    """Open a dispute on the deal that holds SEQ, or on every deal, with the audit's answer."""
    result = dict(zip(("giver", "taker", "signal"), collusion, strict=True)) if collusion else None
    return disputes.open_dispute(caller, Complaint(**complaint, collusion=result))[0]


@command.command()
@case_argument
@shows_a_case
def show(caller: Caller, case_id: str) -> Shown:
    """Show a dispute and its steps."""
    return disputes.read_dispute(caller, case_id)


@command.command()
@case_argument
@data_option
@json_option
@language_option
def reply(case_id: str, data: Path | None, as_json: bool, language: Language) -> None:
    """Print what the player may be told."""
    with operator(data) as caller:
        told = disputes.read_reply(caller, case_id, language)
    if as_json:
        print_json(told)
    else:
        for line in told["text"].splitlines():
            print_line(line)


@command.command()
@case_argument
@click.argument("text", type=_text)
@shows_a_case
def note(caller: Caller, case_id: str, text: str) -> Shown:
    """Add a note."""
    return disputes.note(caller, case_id, text)


@command.command()
@case_argument
@click.argument("player", type=ID, required=False)
@shows_a_case
def player(caller: Caller, case_id: str, player: str | None) -> Shown:
    """Correct who complains; with no PLAYER, nobody in particular does."""
    return disputes.reassign(caller, case_id, player)


@command.command()
@case_argument
@dry_run_option
@click.option("--points", type=_points, metavar="A,B,C,D", help="By seat.  [default: what the rules give]")
@text_option
@shows_a_case
def uphold(caller: Caller, case_id: str, dry_run: bool, points: Figures | None, text: str | None) -> Shown:
    """Score what the dispute covers anew, and post the difference."""
    return remedies.uphold(caller, case_id, points, text, dry_run=dry_run)


@command.command()
@case_argument
@text_option
@shows_a_case
def reject(caller: Caller, case_id: str, text: str | None) -> Shown:
    """Close a dispute, moving nothing."""
    return remedies.reject(caller, case_id, text)


@command.command()
@case_argument
@dry_run_option
@text_option
@shows_a_case
def reverse(caller: Caller, case_id: str, dry_run: bool, text: str | None) -> Shown:
    """Take back what an upheld dispute posted."""
    return remedies.reverse(caller, case_id, text, dry_run=dry_run)


@command.command("list")
@data_option
@json_option
@format_option
@click.option("--status", type=click.Choice(STATUSES))
@click.option("--room", type=ID, metavar="ID")
@click.option("--match", type=ID, metavar="ID", help="An id or a replay code.")
@click.option("--player", type=ID, metavar="ID", help="An id or a name.")
@click.option("--ticket", type=ID, metavar="ID")
@click.option("--limit", type=click.IntRange(1, 1000), default=50, show_default=True)
def list_(data: Path | None, as_json: bool, form: str | None, limit: int, **filters: str | None) -> None:
    """List disputes, newest first."""
    with operator(data) as caller:
        if form:
            print_sheet(disputes.disputes_sheet(caller, filters), form, as_json)
            return
        headings = disputes.list_disputes(caller, filters, None, limit + 1)
    print_list(LIST_COLUMNS, headings, limit, as_json, empty="There is no such dispute.")


def _print_case(shown: Shown, language: Language) -> None:
    about = "the whole of" if shown["void"] or shown["seq"] is None else f"seq {shown['seq']} of"
    print_line(f"Dispute {shown['id']} is {shown['status']}: {about} {shown['match']}, room {shown['room']}.")
    print_line("")
    for line in [*_answer_lines(shown, language), *_standing_lines(shown)]:
        print_line(f"  {line}")
    print_line("")
    steps = [step | {"key": step["key_label"] or step["key"]} for step in shown["steps"]]
    print_table(("step", "at", "key", "text"), steps)
    last = "dry_run" if "version" in shown else steps[-1]["step"]
    if last in ("dry_run", "upheld", "reversed"):
        print_line("")
        verb = "would move" if last == "dry_run" else "moved"
        print_line(f"This {verb}:" if shown["changes"] else f"No points {verb}.")
        if shown["changes"]:
            print_table(("seq", "account", "player", "before", "points", "after"), shown["changes"])


def _answer_lines(shown: Shown, language: Language) -> Iterator[str]:
    answer = shown["answer"]
    if shown["collusion"]:
        yield shown["collusion"]["text"][language]
    yield from answer["explanation"][language]["text"].splitlines()
    for found in answer["findings"]:
        if found["seq"] != shown["seq"]:
            yield "seq {seq}: {code} ({rule}): {message}".format(**found)
    for noted in answer.get("notes", ()):
        seat = "" if noted["seat"] is None else f" of seat {noted['seat']}"
        yield f"seq {noted['seq']}: the server noted {noted['what']!r}{seat}"
    if answer.get("open"):
        yield "A deal is not over. The answer is renewed when it is."


def _standing_lines(shown: Shown) -> Iterator[str]:
    standing = shown["standing"]
    if shown.get("expired"):
        yield "The match's play has expired. This is the answer that was recorded."
        return
    if standing is None:
        yield "The match is set aside, so this answer may be out of date."
        return
    if standing["voided_by"]:
        yield f"The match is void, by {standing['voided_by']}."
    if others := [reason for reason in standing["corrected_by"] if reason != f"case:{shown['id']}"]:
        yield f"Corrected already by {', '.join(others)}."
    if standing["missing_seq"]:
        yield f"Seq {standing['missing_seq']} is missing, so the play after it is not covered."
