"""`python -m tests.benchmarks`: measure paipu beside its peers, and print the tables."""

import json
import tempfile
import time
import traceback
from dataclasses import asdict
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

import click

from tests.benchmarks import hardware, page
from tests.benchmarks.figures import Figures, Run, kept_figures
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
    states,
    verifying,
)

# The stores are built late, so that the rows before them have the machine to themselves.
ROWS = {
    "verify": verifying,
    "import": importing,
    "http": posting,
    "table": late_table,
    "state": states,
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
    names = [name for name in NAMES if name in (rows or NAMES)]
    with (
        tempfile.TemporaryDirectory(prefix="paipu-benchmark-", dir=scratch) as folder,
        Rig(Path(folder), cache or Path(folder), **sizes) as rig,
    ):
        figures, plans, failed = Figures(hardware.describe(rig), {}), [], []
        on_page = write and _on_page(write, figures.hardware, whole=len(names) == len(NAMES))
        for name in names:
            run, whole = _measure(rig, name, sizes, plans)
            if not whole:
                failed.append(name)
            if not (whole or run.results):
                continue
            # After each row, so that a run that is cut short loses nothing.
            figures.add(name, run, NAMES)
            if json_file:
                _write_json(json_file, figures, plans)
            if write:
                on_page.add(name, run, NAMES)
                on_page.write(write.with_suffix(".json"))
                parts = _parts(on_page, plans, matches)
                write.write_text(page.filled(write.read_text("utf-8"), parts), "utf-8")
    click.echo("\n\n".join(_parts(figures, plans, matches).values()))
    if failed:
        raise click.ClickException(f"some rows failed; measure them again with --only {' '.join(failed)}")


def _on_page(path, machine, *, whole):
    kept = path.with_suffix(".json")
    if kept.exists() and (figures := kept_figures(kept)).hardware == machine:
        return figures
    if kept.exists() and not whole:
        raise click.UsageError(f"{kept} is of another machine or other software, so measure every row")
    return Figures(machine, {})


def _measure(rig, name, sizes, plans):
    """The row's run, and whether it came to its end."""
    began, results, whole = time.monotonic(), [], True
    click.echo(f"Measuring {name}", err=True)
    try:
        if name == "plans":
            plans += explain_searches(rig)
        else:
            for result in ROWS[name].measure(rig):
                click.echo(f"  {' | '.join(filter(None, page.cells_of(result)))}", err=True)
                results.append(result)
    except Exception:
        traceback.print_exc()
        whole = False
    seconds = round(time.monotonic() - began)
    click.echo(f"  {name} {'took' if whole else 'failed after'} {seconds} s", err=True)
    used = {option: size for option, size in sizes.items() if (option == "matches") == (name == "plans")}
    return Run(f"{datetime.now(UTC):%Y-%m-%d}", version("paipu"), used, seconds, results), whole


def _parts(figures, plans, matches):
    return page.parts_of(figures) | ({"plans": page.plans_part(plans, matches)} if plans else {})


def _write_json(path, figures, plans):
    path.write_text(json.dumps(asdict(figures) | {"plans": list(map(asdict, plans))}, indent=1) + "\n")


if __name__ == "__main__":
    main()
