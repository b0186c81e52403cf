"""`paipu archive`: move old matches out of the database."""

from dataclasses import asdict
from pathlib import Path

import click

from events.model.malformed import printable
from service.cli.caller import operator
from service.cli.flags import data_option, jobs_option, json_option
from service.cli.printing import print_json, print_line
from service.cli.progress import progress
from service.runtime.catching_up import catch_up
from service.usecases.archive import Outcome, archive_now


@click.command()
@click.option("--before", required=True, metavar="DATE", help="A date (in Asia/Shanghai), or a time.")
@data_option
@json_option
@jobs_option
def command(before: str, data: Path | None, as_json: bool, jobs: int) -> None:
    """Pack, then archive, the matches that were over or idle by DATE, going by their events' times.

    They go to PAIPU_ARCHIVE_URL, and are read from there as before. It is safe to interrupt and to repeat.
    Exits 1 if a match that was due has to stay in the database.
    """
    with operator(data) as caller:
        result = archive_now(
            caller,
            before,
            lambda until: catch_up(caller.database, data, until, jobs),
            lambda stage, total: progress(stage, total, "matches"),
            jobs,
        )
    left = {"unready": result.unready, "set_aside": result.set_aside, "changed": len(result.changed)}
    if as_json:
        print_json(asdict(result.moved) | {"left": result.left} | left)
    else:
        _print(result)
    for match in result.changed:
        click.echo(printable(f"{match}: its pack is not as it was sealed"), err=True)
    if result.left:
        raise SystemExit(1)


def _print(result: Outcome) -> None:
    moved = result.moved
    if moved.files:
        print_line(
            f"Archived {moved.events:,} events of {_matches(moved.matches)}: "
            f"{moved.bytes:,} bytes in {moved.files:,} file{'s' * (moved.files > 1)}."
        )
    else:
        print_line("Nothing was archived.")
    for count, why in (
        (result.unready, "not yet scored or sealed. Run this again once the workers have caught up."),
        (result.set_aside, "set aside. See `paipu status --list set-aside`."),
        (len(result.changed), "changed since it was sealed. Run `paipu check`."),
    ):
        if count:
            print_line(f"Left in the database: {_matches(count)}, {why}")


def _matches(count: int) -> str:
    return f"{count:,} match{'es' * (count != 1)}"
