"""`python -m tests.benchmarks`: measure paipu beside its peers, and print the tables."""

import json
import tempfile
import time
from dataclasses import asdict
from pathlib import Path

import click

from tests.benchmarks import hardware, page
from tests.benchmarks.plans import explain_searches
from tests.benchmarks.rig import Rig
from tests.benchmarks.rows import (
    disk,
    importing,
    late_table,
    live,
    memory,
    posting,
    reading,
    rescoring,
    verifying,
)

# The stores are built late, so that the rows before them have the machine to themselves.
ROWS = {
    "verify": verifying,
    "import": importing,
    "http": posting,
    "table": late_table,
    "live": live,
    "disk": disk,
    "reads": reading,
    "rescore": rescoring,
    "memory": memory,
}
NAMES = (*ROWS, "plans")
FOLDER = click.Path(file_okay=False, resolve_path=True, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)


@click.command(context_settings={"show_default": True}, epilog=f"The rows are {', '.join(NAMES)}.")
@click.option("--events", type=click.IntRange(5_000), default=1_000_000, help="The size of the input.")
@click.option("--large", type=int, help="The size of the large input.  [default: ten times --events]")
@click.option("--matches", type=click.IntRange(100), default=1_000_000, help="Generated rows, for `plans`.")
@click.option("--rounds", type=click.IntRange(1), default=5, help="Trials to take a median of.")
@click.option("--only", is_flag=True, help="Measure only the rows named after it.")
@click.argument("rows", metavar="[--only ROW...]", type=click.Choice(NAMES), nargs=-1)
@click.option("--scratch", type=FOLDER, help="Where the databases go for the run: the disk to measure.")
@click.option("--cache", type=FOLDER, help="Keep the simulated input files here, for the next run.")
@click.option("--json", "json_file", type=FILE, help="Also write every figure to this file.")
@click.option("--write", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="A page to fill.")
def main(events, large, matches, rounds, only, rows, scratch, cache, json_file, write):
    """Measure paipu beside its peers, on a PostgreSQL and a broker of its own."""
    large = 10 * events if large is None else large
    if large < 2 * events:
        raise click.UsageError("--large must be at least twice --events")
    if only and not rows:
        raise click.UsageError(f"--only needs some of: {', '.join(NAMES)}")
    for folder in filter(None, (scratch, cache)):
        folder.mkdir(parents=True, exist_ok=True)
    sizes = {"events": events, "large": large, "matches": matches, "rounds": rounds}
    with (
        tempfile.TemporaryDirectory(prefix="paipu-benchmark-", dir=scratch) as folder,
        Rig(Path(folder), cache or Path(folder), **sizes) as rig,
    ):
        machine = hardware.describe(rig)
        results, plans = _measure(rig, [name for name in NAMES if name in (rows or NAMES)])
    parts = page.parts_of(machine, results, plans, matches)
    click.echo("\n\n".join(parts.values()))
    if json_file:
        figures = {"results": [result.as_json() for result in results], "plans": list(map(asdict, plans))}
        json_file.write_text(json.dumps({"hardware": machine, **sizes, **figures}, indent=1) + "\n")
    if write:
        write.write_text(page.filled(write.read_text("utf-8"), parts), "utf-8")


def _measure(rig, names):
    results, plans = [], []
    for name in names:
        began = time.monotonic()
        click.echo(f"Measuring {name}", err=True)
        if name == "plans":
            plans = explain_searches(rig)
        else:
            for result in ROWS[name].measure(rig):
                click.echo(f"  {' | '.join(filter(None, page.cells_of(result)))}", err=True)
                results.append(result)
        click.echo(f"  took {time.monotonic() - began:.0f} s", err=True)
    return results, plans


if __name__ == "__main__":
    main()
