"""`paipu import`: check records, store them, and see them scored."""

import gc
import json
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from events.files.readers import ReadOptions
from events.files.shares import Input
from events.model.malformed import printable
from service.cli.caller import operator
from service.cli.flags import data_option, jobs_option, json_option
from service.cli.progress import progress
from service.cli.reading_flags import reading_flags
from service.cli.running_workers import has_workers
from service.runtime.inline_work import seal_if_alone, wait_until_scored
from service.usecases.caller import Caller
from service.usecases.records import Imported, import_records, scoring_outcomes
from service.usecases.verify import size_of_files

VERDICTS = ("clean", "faulty", "incomplete")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@data_option
@json_option
@jobs_option
@click.option("--no-wait", is_flag=True, help="Exit once the events are stored; workers score them later.")
@click.option(
    "--rejects",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Write bad matches and lines to this new file, and take the rest.",
)
@reading_flags
def command(
    files: tuple[str, ...],
    data: Path | None,
    as_json: bool,
    jobs: int,
    no_wait: bool,
    rejects: Path | None,
    reading: ReadOptions,
) -> None:
    """Store records, and score them.

    FILE is a record, plain or in gzip, zstd or zip; a folder of them; or - for standard input. All of
    it is checked before anything is stored, and an import is safe to repeat. Exits 0 once all is stored,
    faulty matches too; 1 if anything went to --rejects; 2 if the input is refused.
    """
    if rejects and rejects.exists() and rejects.stat().st_size:
        raise click.UsageError(f"--rejects: {printable(str(rejects))} exists; name a new file")
    # Decoding makes millions of short-lived objects and next to no cycles.
    gc.freeze()
    gc.set_threshold(200_000)
    with operator(data, create=True) as caller:
        imported = _store(caller, files, reading, rejects, jobs)
        result: dict[str, Any] = {"stored": imported.stored, "repeated": imported.repeated}
        result |= {"matches": len(imported.matches), "rejected": imported.set_aside}
        if not no_wait:
            wait_until_scored(caller.database, 1 if has_workers(data) else jobs)
            seal_if_alone(caller.database, data)
            counts = scoring_outcomes(caller, imported.matches)
            result |= {name: counts[name] for name in (*VERDICTS, "set_aside")}
    for remark in (*imported.notices, *imported.rejected):
        click.echo(remark, err=True)
    click.echo(json.dumps(result, ensure_ascii=False) if as_json else _in_words(result))
    if imported.rejected:
        where = f"Not taken: {_matches(len(imported.set_aside))}. The refused lines are in {rejects}."
        click.echo(printable(where), err=True)
        raise SystemExit(1)


def _store(
    caller: Caller, files: tuple[str, ...], reading: ReadOptions, rejects: Path | None, jobs: int
) -> Imported:
    with (
        rejects.open("wb") if rejects else nullcontext() as aside,
        progress("Checking", size_of_files(files)) as checked,
        progress("Storing", unit="events") as stored,
        Input(files, reading, lambda notice: checked.say(printable(notice)), checked) as source,
    ):

        def committed(done: int, total: int) -> None:
            checked.close()
            stored.reach(done, total)

        return import_records(caller, source, aside, committed, jobs)


def _matches(count: int) -> str:
    return f"{count:,} {'match' if count == 1 else 'matches'}"


def _in_words(result: dict[str, Any]) -> str:
    matches = _matches(result["matches"])
    lines = [f"Stored {result['stored']:,} events of {matches}; {result['repeated']:,} were repeats."]
    if "clean" in result:
        lines.append(f"Scored: {', '.join(f'{result[verdict]:,} {verdict}' for verdict in VERDICTS)}.")
    if result.get("set_aside"):
        lines.append(f"{result['set_aside']:,} could not be scored, and are set aside: see `paipu check`.")
    return "\n".join(lines)
