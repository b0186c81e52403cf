"""The whole benchmark at a tiny size. Its figures mean nothing there, so none is held to a target."""

import json
import re
import shutil
import subprocess
import sys
from operator import itemgetter

import pytest
from click.testing import CliRunner

from tests.benchmarks import hardware, page
from tests.benchmarks.__main__ import ROWS, main
from tests.benchmarks.inputs import logged_record, simulated_record
from tests.benchmarks.measuring import ROOT, medians, percentile, run
from tests.benchmarks.results import Result

pytestmark = pytest.mark.slow

PARTS = "{0} {0}_packs {0}_seal {0}_ledger"
NAMES = {
    "verify": "guandan wuhan interleaved interleaved_two two two_large",
    "import": "copy eventsourcing interleaved drained postgres_cpu",
    "http": "api service",
    "table": "guandan wuhan",
    "state": "packed archived",
    "live": "p50 p99 api_cpu workers_cpu postgres_cpu",
    "disk": f"{PARTS.format('imported')} {PARTS.format('live')} reused archive"
    " imported_logged live_logged archive_logged",
    "reads": "state audit ledger search rewards all_rewards closing statements",
    "rescore": "two one option memory",
    "memory": "import_limit import export archive rebuild verify",
}
# Too few events may leave these at nothing.
GROWTHS = ("memory.verify", "disk.live", "disk.imported_")


def test_one_run_measures_every_row_and_fills_the_page(tmp_path):
    copy, figures, scratch = tmp_path / "page.md", tmp_path / "figures.json", tmp_path / "scratch"
    shutil.copy(ROOT / "docs/performance.md", copy)
    sizes = "--events=5000", "--rounds=1", "--large=10000", "--matches=2000"
    files = "--scratch", scratch, "--json", figures, "--write", copy
    command = [sys.executable, "-m", "tests.benchmarks", *sizes, *files]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr

    found = json.loads(figures.read_text())
    results = {result["name"]: result for run in found["runs"].values() for result in run["results"]}
    assert list(results) == [f"{row}.{name}" for row, names in NAMES.items() for name in names.split()]
    assert all(result["figure"] > 0 for name, result in results.items() if not name.startswith(GROWTHS))
    assert "`fsync=on`, `synchronous_commit=on`" in found["hardware"]["PostgreSQL"]
    explained = {(plan["query"], *plan["filters"]) for plan in found["plans"]}
    assert {("matches", "room", "player", "game"), ("findings", "period", "code")} <= explained
    written = dict(re.findall(r"<!-- (\w+) -->\n\n(.*?)\n\n<!-- /\1 -->", copy.read_text(), re.DOTALL))
    assert set(written) == {"table", "hardware", "runs", "plans", "sizing"}
    assert all(part in done.stdout for part in written.values())
    assert all(result["work"] in written["table"] for result in results.values())
    assert not any(scratch.iterdir())


def test_a_row_that_fails_loses_no_other_and_is_measured_again_alone(tmp_path, monkeypatch):
    copy = shutil.copy(ROOT / "docs/performance.md", tmp_path / "page.md")
    machine = {"processor": "one"}
    monkeypatch.setattr(hardware, "describe", lambda rig: dict(machine))

    def run_with(*rows, **figures):
        for name, row in ROWS.items():
            monkeypatch.setattr(
                row, "measure", lambda rig, name=name: [Result(name, name, figures[name], "s")]
            )
        done = CliRunner().invoke(main, ["--write", str(copy), "--only", *rows])
        return done, re.findall(r"^\| (\w+) \| ([\d.]+) s \|", copy.read_text(), re.MULTILINE)

    done, on_page = run_with("verify", "import", "http", verify=1, http=3)
    assert (done.exit_code, on_page) == (1, [("verify", "1.0"), ("http", "3.0")])
    assert "--only import" in done.output
    done, on_page = run_with("import", "http", **{"import": 2, "http": 4})
    assert (done.exit_code, on_page) == (0, [("verify", "1.0"), ("import", "2.0"), ("http", "4.0")])
    machine["processor"] = "another"
    done, unchanged = run_with("verify", verify=5)
    assert (done.exit_code, unchanged) == (2, on_page)


def test_a_server_log_has_the_same_play_in_time_order(tmp_path):
    plain, logged = (
        [json.loads(line) for line in make(tmp_path, 2_000).path.read_bytes().splitlines()]
        for make in (simulated_record, logged_record)
    )
    assert logged == sorted(logged, key=itemgetter("at"))
    assert len({event["match"] for event in logged[:200]}) > 1
    assert all("server" in event["meta"] for event in logged)
    bare = [[event | {"at": None, "meta": None} for event in events] for events in (plain, logged)]
    assert sorted(bare[0], key=itemgetter("match")) == sorted(bare[1], key=itemgetter("match"))


def test_a_longer_record_is_the_same_hall_run_on(tmp_path):
    short, long = simulated_record(tmp_path, 1_000), simulated_record(tmp_path, 3_000)
    assert long.path.read_bytes().startswith(short.path.read_bytes())
    assert sum(map(len, long.by_match())) == long.events >= 3_000
    assert len(list(long.by_match())) == long.matches > short.matches


def test_peak_memory_is_that_of_the_command_and_its_children_and_not_its_callers():
    held = b"x" * 200_000_000
    holding = "import os, time; {}; held = b'x' * {}; time.sleep(2)"
    idle, alone, forked = (
        run([sys.executable, "-c", holding.format(*how)], weigh=True).peak_bytes
        for how in (("pass", 1), ("pass", 60_000_000), ("os.fork()", 60_000_000))
    )
    assert idle < 50_000_000 < alone < 100_000_000 < forked < len(held)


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
