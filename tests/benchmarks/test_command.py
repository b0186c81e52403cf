"""The whole benchmark at a tiny size. Its figures mean nothing there, so none is held to a target."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from tests.benchmarks import page
from tests.benchmarks.inputs import simulated_record
from tests.benchmarks.measuring import ROOT, medians, percentile, run
from tests.benchmarks.results import Result

pytestmark = pytest.mark.slow

NAMES = {
    "verify": "guandan wuhan",
    "import": "copy eventsourcing drained",
    "http": "api service",
    "table": "guandan wuhan",
    "live": "p50 p99",
    "disk": "imported live",
    "reads": "state audit ledger search rewards all_rewards closing statements",
    "rescore": "two one option memory",
    "memory": "import_limit import export rebuild verify",
}


def benchmark(*flags):
    command = [sys.executable, "-m", "tests.benchmarks", "--events=5000", "--rounds=1", *map(str, flags)]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_one_run_measures_every_row_and_fills_the_page(tmp_path):
    copy, figures, scratch = tmp_path / "page.md", tmp_path / "figures.json", tmp_path / "scratch"
    shutil.copy(ROOT / "docs/performance.md", copy)
    sizes = "--large=10000", "--matches=2000"
    printed = benchmark(*sizes, "--scratch", scratch, "--json", figures, "--write", copy)

    found = json.loads(figures.read_text())
    results = {result["name"]: result for result in found["results"]}
    assert list(results) == [f"{row}.{name}" for row, names in NAMES.items() for name in names.split()]
    assert all(result["figure"] > 0 for name, result in results.items() if name != "memory.verify")
    assert results["disk.imported"]["ratio"] > 1
    assert "`fsync=on`, `synchronous_commit=on`" in found["hardware"]["PostgreSQL"]
    explained = {(plan["query"], *plan["filters"]) for plan in found["plans"]}
    assert {("matches", "room", "player", "game"), ("findings", "period", "code")} <= explained
    written = dict(re.findall(r"<!-- (\w+) -->\n\n(.*?)\n\n<!-- /\1 -->", copy.read_text(), re.DOTALL))
    assert list(written) == ["table", "hardware", "plans", "sizing"]
    assert printed == "\n\n".join(written.values()) + "\n"
    assert all(result["work"] in written["table"] for result in results.values())
    assert not any(scratch.iterdir())


def test_a_row_runs_alone_and_only_its_input_is_cached(tmp_path):
    printed = benchmark("--cache", tmp_path, "--only", "verify")
    assert printed.count("events/s |") == 4
    assert {path.stem for path in tmp_path.iterdir()} == {"guandan-5000", "wuhan-5000"}


def test_a_longer_record_is_the_same_hall_run_on(tmp_path):
    short, long = simulated_record(tmp_path, 1_000), simulated_record(tmp_path, 3_000)
    assert long.path.read_bytes().startswith(short.path.read_bytes())
    assert sum(map(len, long.by_match())) == long.events >= 3_000
    assert len(list(long.by_match())) == long.matches > short.matches


def test_peak_memory_is_the_commands_own_and_not_its_callers():
    held = b"x" * 200_000_000
    idle, busy = (run([sys.executable, "-c", f"b'x' * {size}"]).peak_bytes for size in (1, 80_000_000))
    assert idle < 50_000_000 < busy < len(held)


def test_trials_take_turns():
    figures = iter([1, 10, 9, 30, 2, 20])
    assert medians(3, figures.__next__, figures.__next__) == [2, 20]
    assert [percentile(range(1, 201), share) for share in (50, 99)] == [100, 198]


@pytest.mark.parametrize(
    ("result", "cells"),
    [
        (Result("a", "", 39, "ms", "", 100, at_least=0.4), ("0.39×", "≥ 0.4×", "**missed**")),
        (Result("a", "", 40, "ms", "", 100, at_least=0.4), ("0.40×", "≥ 0.4×", "met")),
        (Result("a", "", 301, "MB", at_most=300), ("", "≤ 300 MB", "**missed**")),
        (Result("a", "", 3, "ms", "", 1), ("3.00×", "", "")),
    ],
)
def test_a_target_bounds_the_ratio_or_else_the_figure(result, cells):
    assert page.cells_of(result)[-3:] == cells
