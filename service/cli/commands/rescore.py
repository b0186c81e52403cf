"""`paipu rescore`: score many matches anew, as a dry run until it is approved."""

import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from events.files.sheets import SHEET_FORMATS, write_sheet
from events.store.database import Database
from projections.rescoring.job import Job, describe, find_job, finished_job, list_jobs, matches_done
from projections.rescoring.results import CHANGES_BY, LEFT_ALONE
from service.cli.flags import data_option, json_option
from service.cli.printing import command_key, print_json, print_line, print_table
from service.cli.progress import progress
from service.cli.selection_flags import Chosen, selection_flags
from service.runtime.embedded import broker_url, opened_database
from service.runtime.inline_work import wait_until_scored
from workers.jobs import approve
from workers.jobs.rescore import rescore_next, start_job

PAUSE_SECONDS = 0.1
ROWS_SHOWN = 20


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
@click.option("--no-wait", is_flag=True, help="Start the job and leave it to the workers.")
def command(
    data: Path | None, as_json: bool, chosen: Chosen, options: tuple[tuple[str, Any], ...], no_wait: bool
) -> None:
    """Score matches anew, as a dry run until approved.

    With no --option it finds what the server paid wrongly. It prints the job's id and who is owed what;
    `paipu rescore approve ID` then moves the points.
    """
    context = click.get_current_context()
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"data": data, "as_json": as_json}}
        return
    with opened_database(data, create=False) as database:
        wait_until_scored(database)
        with database.connection() as connection:
            selection = chosen.selection(connection)
        job = start_job(database, selection, dict(options), command_key())
        _show(database, job if no_wait else _finished(database, job, data), as_json)


@command.command()
@click.argument("job_id", metavar="ID")
@data_option
@json_option
@click.option("--wait", is_flag=True, help="First see the dry run to its end.")
def show(job_id: str, data: Path | None, as_json: bool, wait: bool) -> None:
    """Show a job's progress or result."""
    with opened_database(data, create=False) as database:
        with database.connection() as connection:
            job = find_job(connection, job_id)
        _show(database, _finished(database, job, data) if wait else job, as_json)


@command.command()
@click.argument("job_id", metavar="ID")
@data_option
@json_option
@click.option("--by", type=click.Choice([*CHANGES_BY, "left-alone"]), default="unit", show_default=True)
@click.option("--format", "form", type=click.Choice(SHEET_FORMATS), default="csv", show_default=True)
def changes(job_id: str, data: Path | None, as_json: bool, by: str, form: str) -> None:
    """Write a job's whole result to standard output."""
    view = CHANGES_BY.get(by, LEFT_ALONE)
    with opened_database(data, create=False) as database:
        with database.connection() as connection:
            job = finished_job(connection, job_id)
        if as_json:
            for row in view.every_row(database, job.id):
                print_json(row)
        else:
            write_sheet(sys.stdout.buffer, form, view.columns, view.sheet_rows(database, job.id))


@command.command("list")
@data_option
@json_option
@click.option("--limit", type=click.IntRange(1, 1000), default=ROWS_SHOWN, show_default=True)
def list_(data: Path | None, as_json: bool, limit: int) -> None:
    """List the latest jobs."""
    with opened_database(data, create=False) as database, database.connection() as connection:
        jobs = [describe(connection, job) for job in list_jobs(connection, None, None, limit)]
    if as_json:
        print_json({"items": jobs})
    else:
        print_table(("id", "status", "done", "total", "selection", "options"), jobs)


def _add_step(step: Callable[[Database, str, str], Job], purpose: str) -> None:
    @command.command(step.__name__, help=purpose)
    @click.argument("job_id", metavar="ID")
    @data_option
    @json_option
    def take(job_id: str, data: Path | None, as_json: bool) -> None:
        with opened_database(data, create=False) as database:
            _show(database, step(database, job_id, command_key()), as_json)


_add_step(approve.approve, "Post a dry run's adjustments.")
_add_step(approve.cancel, "Stop a job, or drop its dry run.")
_add_step(approve.reverse, "Take back what an approved job posted.")


def _finished(database: Database, job: Job, data: Path | None) -> Job:
    """Wait for the workers; with no broker there are none, and this process does their work."""
    alone = broker_url(data) is None
    with progress(f"Re-scoring {job.id}", job.started.total, "matches") as advance:
        while job.status == "running":
            if not (alone and rescore_next(database, job.id)):
                time.sleep(PAUSE_SECONDS)
            with database.connection() as connection:
                job = find_job(connection, job.id)
                advance.reach(matches_done(connection, job))
    return job


def _show(database: Database, job: Job, as_json: bool) -> None:
    with database.connection() as connection:
        shown = describe(connection, job)
        if as_json:
            print_json(shown)
            return
        print_line(
            f"Re-scoring {job.id} is {job.status}: {shown['done']:,} of {shown['total']:,} matches replayed."
        )
        if not (result := shown["result"]):
            return
        print_line(
            "{changed:,} differ, and {left_alone:,} are left alone. "
            "Players gain {gained:,} points and lose {lost:,}.".format(**result)
        )
        for by, view in ("player", CHANGES_BY["player"]), ("left-alone", LEFT_ALONE):
            rows = [row for _, row in view.page(connection, job.id, None, ROWS_SHOWN + 1)]
            if rows:
                print_line("")
                print_table(view.columns, rows[:ROWS_SHOWN])
            if len(rows) > ROWS_SHOWN:
                print_line(f"For the rest: paipu rescore changes {job.id} --by {by}")
    if job.status == "ready":
        print_line("")
        print_line(f"Nothing has moved. To post this: paipu rescore approve {job.id}")
