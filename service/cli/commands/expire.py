"""`paipu expire`: drop the play of old matches, as a dry run until it is approved."""

from collections.abc import Iterator
from pathlib import Path

import click

from events.files.sheets import SHEET_FORMATS
from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lookup_flags import language_option
from service.cli.printing import print_json, print_line, print_table
from service.cli.progress import progress
from service.cli.running_workers import has_workers
from service.cli.selection_flags import ID
from service.cli.sheets import print_sheet
from service.runtime.inline_work import seal_if_alone, wait_until_scored
from service.usecases import expiries
from service.usecases.caller import Caller
from service.usecases.expiries import COLUMNS, REASON_WORDS, Shown

id_argument = click.argument("expiry_id", metavar="ID")
no_wait_option = click.option("--no-wait", is_flag=True, help="Leave it to the workers.")


@click.group(invoke_without_command=True)
@data_option
@json_option
@click.option("--before", metavar="DATE", help="The matches last played before this date or time.")
@click.option("--room", type=ID, metavar="ID", help="Only this room's; a date is then in its zone.")
@click.option("--delete-inherited", is_flag=True, help="Also delete archive files written before a restore.")
@no_wait_option
def command(
    data: Path | None,
    as_json: bool,
    before: str | None,
    room: str | None,
    delete_inherited: bool,
    no_wait: bool,
) -> None:
    """Drop the play of old matches, as a dry run until approved.

    It prints an id and what would go; `paipu expire approve ID` then drops that for good.
    Balances, statements and the seal stay whole.
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        if before or room or delete_inherited:
            raise click.UsageError("--before, --room and --delete-inherited are for a new dry run alone")
        given = {"data": data, "as_json": as_json, "no_wait": no_wait}
        context.default_map = {context.invoked_subcommand: given}
        return
    if before is None:
        raise click.UsageError("give --before DATE, such as --before 2025-01-01")
    with operator(data) as caller:
        if not (no_wait or has_workers(data)):
            # Else whatever is queued would be kept back as unfinished, every time.
            wait_until_scored(caller.database)
            seal_if_alone(caller.database, data)
        expiry_id = expiries.start_expiry(caller, before, room, delete_inherited)
        _show(_carried_on(caller, expiry_id, wait=not no_wait), as_json)


@command.command()
@id_argument
@data_option
@json_option
@no_wait_option
def approve(expiry_id: str, data: Path | None, as_json: bool, no_wait: bool) -> None:
    """Drop for good what a dry run showed.

    If it is interrupted, run it again. Exits 1 if it is cancelled meanwhile, or if archive files
    could not be deleted.
    """
    with operator(data) as caller:
        expiries.approve(caller, expiry_id)
        shown = _carried_on(caller, expiry_id, wait=not no_wait)
        _show(shown, as_json)
    if shown["status"] == "cancelled" or (shown["result"] and shown["result"]["undeleted_files"]):
        raise SystemExit(1)


@command.command()
@id_argument
@data_option
@json_option
def cancel(expiry_id: str, data: Path | None, as_json: bool) -> None:
    """Stop an expiry, or withdraw its dry run."""
    with operator(data) as caller:
        _show(expiries.cancel(caller, expiry_id), as_json)


@command.command()
@id_argument
@data_option
@json_option
@click.option("--wait", is_flag=True, help="First see its dry run or its dropping to the end.")
def show(expiry_id: str, data: Path | None, as_json: bool, wait: bool) -> None:
    """Show an expiry's progress or result."""
    with operator(data) as caller:
        _show(_carried_on(caller, expiry_id, wait=wait), as_json)


@command.command()
@id_argument
@data_option
@json_option
@language_option
@click.option("--kept/--not-kept", default=None, help="Only the matches that stay, or only the others.")
@click.option("--format", "form", type=click.Choice(SHEET_FORMATS), default="csv", show_default=True)
def matches(
    expiry_id: str, data: Path | None, as_json: bool, language: Language, kept: bool | None, form: str
) -> None:
    """Write an expiry's matches to standard output."""
    with operator(data) as caller:
        sheet = expiries.matches_sheet(caller, expiry_id, kept, language)
        if as_json:
            for row in sheet.rows:
                print_json({column: row[column] for column in COLUMNS})
        else:
            print_sheet(sheet, form, as_json)


@command.command("list")
@data_option
@json_option
@click.option("--limit", type=click.IntRange(1, 1000), default=20, show_default=True)
def list_(data: Path | None, as_json: bool, limit: int) -> None:
    """List the latest expiries."""
    with operator(data) as caller:
        listed = expiries.list_expiries(caller, None, limit)
    if as_json:
        print_json({"items": listed})
    else:
        rows = (one | {"matches": (one["result"] or one["dry_run"] or {}).get("matches")} for one in listed)
        print_table(("id", "status", "before", "rooms", "matches"), rows)


def _carried_on(caller: Caller, expiry_id: str, *, wait: bool) -> Shown:
    with progress(f"Expiry {expiry_id}", None, "matches") as advance:
        return expiries.carry_on(caller, expiry_id, None if wait else 0, advance.reach)


def _show(shown: Shown, as_json: bool) -> None:
    if as_json:
        print_json(shown)
        return
    rooms = "every room" if shown["rooms"] is None else f"room {', '.join(shown['rooms'])}"
    print_line(
        f"Expiry {shown['id']} is {shown['status']}: {rooms}, before {shown['before'].isoformat(' ')}."
    )
    if shown["done"] is not None:
        print_line(
            f"Matches so far: {shown['done']:,}. To see it through: paipu expire show {shown['id']} --wait"
        )
    elif shown["result"]:
        print_line("")
        for line in _outcome_lines(shown["result"], "Dropped", "Kept"):
            print_line(line)
    elif shown["status"] == "ready":
        print_line("")
        for line in _outcome_lines(shown["dry_run"], "To drop", "To keep"):
            print_line(line)
        print_line("")
        print_line(f"Nothing is dropped yet. To list the matches: paipu expire matches {shown['id']}")
        print_line(f"To drop them for good: paipu expire approve {shown['id']}")


def _outcome_lines(outcome: Shown, dropped: str, kept: str) -> Iterator[str]:
    yield "{}: matches {matches:,}, events {events:,}, archive files {files:,}.".format(dropped, **outcome)
    for reason, count in outcome["kept"].items():
        yield f"{kept}: {count:,} ({REASON_WORDS[reason]})."
    remarks = {
        "lingering": "Matches whose play lingers in archive files that stay: {:,}.",
        "inherited_files": "Files from before a restore, which stay without --delete-inherited: {:,}.",
        "undeleted_files": "Files that are not deleted yet, and go with the next expiry: {:,}.",
    }
    yield from (words.format(outcome[name]) for name, words in remarks.items() if outcome[name])
