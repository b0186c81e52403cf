"""`paipu rescore`: score many matches anew, as a dry run until it is approved."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from events.files.sheets import SHEET_FORMATS
from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lookup_flags import language_option
from service.cli.printing import print_json, print_line, print_table
from service.cli.progress import progress
from service.cli.running_workers import has_workers
from service.cli.selection_flags import Chosen, selection_flags
from service.cli.sheets import print_sheet
from service.usecases import approvals, rescores
from service.usecases.caller import Caller
from service.usecases.rescores import GROUPINGS, LEFT, Shown

ROWS_SHOWN = 20

id_argument = click.argument("rescoring_id", metavar="ID")


def _option(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise ValueError(f"{text!r} is not NAME=VALUE, such as cap=200")
    for spelling in value, f"[{value}]":
        try:
            return name, json.loads(spelling)
        except (ValueError, RecursionError):
            continue
    return name, value


@click.group(invoke_without_command=True)
@data_option
@json_option
@selection_flags
@click.option(
    "--option",
    "options",
    type=_option,
    multiple=True,
    metavar="NAME=VALUE",
    help="Override a rule option, such as cap=200 or gains=3,2,1; may be repeated.",
)
@click.option("--no-wait", is_flag=True, help="Start it, and leave it to the workers.")
def command(
    data: Path | None, as_json: bool, chosen: Chosen, options: tuple[tuple[str, Any], ...], no_wait: bool
) -> None:
    """Score matches anew, as a dry run until approved.

    With no --option it finds what the server paid wrongly. It prints an id and who is owed what;
    `paipu rescore approve ID` then moves the points.
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"data": data, "as_json": as_json}}
        return
    with operator(data) as caller:
        shown = rescores.start_rescoring(caller, chosen, dict(options))
        _show(caller, shown if no_wait else _finished(caller, shown["id"], data), as_json)


@command.command()
@id_argument
@data_option
@json_option
@click.option("--wait", is_flag=True, help="First see the dry run to its end.")
def show(rescoring_id: str, data: Path | None, as_json: bool, wait: bool) -> None:
    """Show a re-scoring's progress or result."""
    with operator(data) as caller:
        shown = (
            _finished(caller, rescoring_id, data) if wait else rescores.read_rescoring(caller, rescoring_id)
        )
        _show(caller, shown, as_json)


@command.command()
@id_argument
@data_option
@json_option
@language_option
@click.option("--by", type=click.Choice([*GROUPINGS, LEFT]), default="unit", show_default=True)
@click.option("--format", "form", type=click.Choice(SHEET_FORMATS), default="csv", show_default=True)
def changes(
    rescoring_id: str, data: Path | None, as_json: bool, language: Language, by: str, form: str
) -> None:
    """Write a re-scoring's whole result to standard output."""
    with operator(data) as caller:
        if as_json:
            for row in rescores.whole_result(caller, rescoring_id, rescores.result_view(by, language)):
                print_json(row)
        else:
            print_sheet(rescores.result_sheet(caller, rescoring_id, by, language), form, as_json)


@command.command("list")
@data_option
@json_option
@click.option("--limit", type=click.IntRange(1, 1000), default=ROWS_SHOWN, show_default=True)
def list_(data: Path | None, as_json: bool, limit: int) -> None:
    """List the latest re-scorings."""
    with operator(data) as caller:
        listed = rescores.list_rescorings(caller, None, limit)
    if as_json:
        print_json({"items": listed})
    else:
        print_table(("id", "status", "done", "total", "selection", "options"), listed)


@command.command()
@id_argument
@data_option
@json_option
def cancel(rescoring_id: str, data: Path | None, as_json: bool) -> None:
    """Stop a re-scoring, or drop its dry run."""
    with operator(data) as caller:
        _show(caller, approvals.cancel(caller, rescoring_id), as_json)


def _add_posting(step: Callable[..., Shown], purpose: str) -> None:
    @command.command(step.__name__, help=purpose)
    @id_argument
    @data_option
    @json_option
    @click.option("--no-wait", is_flag=True, help="Leave the posting to the workers.")
    def take(rescoring_id: str, data: Path | None, as_json: bool, no_wait: bool) -> None:
        with operator(data) as caller:
            with progress(f"Posting {rescoring_id}", None, "matches") as advance:
                shown = step(caller, rescoring_id, wait=not no_wait, progress=advance.reach)
            _show(caller, shown, as_json)


_add_posting(approvals.approve, "Post a dry run's adjustments.")
_add_posting(approvals.reverse, "Take back what an approved re-scoring posted.")


def _finished(caller: Caller, rescoring_id: str, data: Path | None) -> Shown:
    with progress(f"Re-scoring {rescoring_id}", None, "matches") as advance:
        return rescores.finish_dry_run(
            caller, rescoring_id, alone=not has_workers(data), progress=advance.reach
        )


def _show(caller: Caller, shown: Shown, as_json: bool) -> None:
    if as_json:
        print_json(shown)
        return
    print_line("Re-scoring {id} is {status}: {done:,} of {total:,} matches replayed.".format(**shown))
    if "waits_for" in shown:
        print_line(f"It waits for the archive ({shown['waits_for']}), and goes on by itself.")
    if shown["result"]:
        _print_result(caller, shown)
    if posting := shown["posting"]:
        under_way = "Asked to {step}: {done:,} of {total:,} matches are posted, unseen until all are."
        print_line("")
        print_line(posting["refusal"]["detail"] if posting["refusal"] else under_way.format(**posting))
    elif shown["status"] == "ready":
        advice = f"Nothing has moved. To post this: paipu rescore approve {shown['id']}"
        print_line("")
        print_line(
            advice if shown["total"] else "No match was selected: check the room, game, player and dates."
        )


def _print_result(caller: Caller, shown: Shown) -> None:
    effects = shown["effects"]
    print_line(
        "{changed:,} differ, and {left_alone:,} are left alone. "
        "Players gain {rise:,} points and lose {fall:,}.".format(**shown["result"], **effects)
    )
    for by in "player", LEFT:
        view = rescores.result_view(by)
        rows = [row for _, row in rescores.read_result(caller, shown["id"], view, None, ROWS_SHOWN + 1)]
        if rows:
            print_line("")
            print_table(view.columns if by == LEFT else (*view.columns, "name"), rows[:ROWS_SHOWN])
        if len(rows) > ROWS_SHOWN:
            print_line(f"For the rest: paipu rescore changes {shown['id']} --by {by}")
    if effects["prizes"]:
        print_line("")
        print_line("These closed prizes would have gone otherwise. None is moved:")
        print_table(("room", "statement", "first_day", "player", "paid", "would_be"), effects["prizes"])
