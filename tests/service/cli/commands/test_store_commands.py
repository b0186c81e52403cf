"""`import`, `export`, `rebuild`, `rescore`, `dispute` and `statement`, with no service running."""

import gzip
import json
import shlex
from datetime import UTC, datetime
from itertools import chain

import pytest

from tests.records import (
    figures,
    lines_of,
    match_of,
    matches_of,
    overpaid,
    payments,
    rows,
    send_and_score,
    written,
)


@pytest.fixture
def run(paipu, database, tmp_path):
    def on_the_store(*args, code=0, **options):
        env = {"PAIPU_DATABASE_URL": database.url, "PAIPU_DATA": tmp_path / "data"}
        done = paipu(*args, env=env, **options)
        assert done.returncode == code, done.stderr
        assert "Traceback" not in str(done.stderr)
        return done

    return on_the_store


@pytest.fixture
def wronged(database):
    start = datetime(2025, 3, 3, 4, tzinfo=UTC)
    events, seq = overpaid(match_of("wuhan", deals=4, match="m", room="r", players="abcd", start=start))
    send_and_score(database, events)
    return seq


@pytest.mark.slow
def test_an_import_on_a_new_folder_starts_the_database_and_leaves_nothing_to_do(paipu, tmp_path):
    events = list(chain(*matches_of(3, faulty=1)))
    record, data = written(tmp_path / "r.jsonl", events), f"--data={tmp_path / 'data'}"
    first, again = (json.loads(paipu("import", record, data, "--json").stdout) for _ in range(2))
    assert (first["stored"], first["faulty"], again["stored"], again["repeated"]) == (
        len(events),
        3,
        0,
        len(events),
    )
    assert json.loads(paipu("status", data, "--json").stdout)["backlog"] == 0


def test_with_no_workers_the_jobs_score_too(run, database, tmp_path):
    paid = {"2025-03-03T12:00": [3, -1, -1, -1]}
    events = chain(*(payments(f"m{number}", "abcd", paid) for number in range(320)))
    result = json.loads(run("import", written(tmp_path / "r.jsonl", events), "--jobs=3", "--json").stdout)
    assert (result["faulty"], result["set_aside"]) == (320, 0)
    assert [balance for balance, _ in figures(database, "abcd")] == [960, -320, -320, -320]
    run("check")


def test_no_wait_stores_and_leaves_the_scoring(run, database):
    run("import", "-", "--no-wait", input=b"\n".join(lines_of(match_of())).decode())
    assert rows(database, "SELECT (SELECT count(*) FROM work), count(*) FROM summaries") == [(1, 0)]


def test_a_bad_line_refuses_the_import_or_with_rejects_only_its_match(run, database, tmp_path):
    bad = match_of(match="bad")
    bad[4] |= {"seat": 7}
    record = written(tmp_path / "r.jsonl", bad + match_of(match="good"))
    assert "r.jsonl, line 5, field seat" in run("import", record, code=2).stderr
    assert rows(database, "SELECT match FROM matches") == []
    run("import", record, "--rejects", tmp_path / "bad.jsonl", code=1)
    assert rows(database, "SELECT match FROM matches") == [("good",)]
    assert sorted((tmp_path / "bad.jsonl").read_bytes().splitlines()) == sorted(lines_of(bad))
    assert "exists" in run("import", record, "--rejects", record, code=2).stderr


def test_an_export_in_parts_is_the_whole_and_each_part_ends_with_its_count(run, database):
    events = match_of(match="a:1 'x'") + match_of(seed=2, match="b")
    send_and_score(database, events)
    first = run("export", "--limit", 100)
    rest = run("export", "--after", shlex.split(first.stderr)[-1])
    *head, head_count = first.stdout.encode().splitlines()
    *tail, tail_count = rest.stdout.encode().splitlines()
    assert head + tail == lines_of(events)
    assert [json.loads(count) for count in (head_count, tail_count)] == [
        {"end": 100},
        {"end": len(events) - 100},
    ]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_exported_sheet_comes_back_as_repeats(run, database, tmp_path, form):
    send_and_score(database, match_of(deals=1, match="=1+1", players=["007", "-1", "@a", "张三"]))
    (tmp_path / "sheet").write_bytes(run("export", "--format", form, text=False).stdout)
    assert json.loads(run("import", tmp_path / "sheet", "--json").stdout)["stored"] == 0


def test_rebuild_brings_back_a_lost_projection(run, database, wronged):
    before = figures(database, "abcd")
    rows(database, "TRUNCATE accounts, units")
    assert json.loads(run("rebuild", "--json").stdout) == {"matches": 1, "faults": []}
    assert figures(database, "abcd") == before


def test_rescore_is_a_dry_run_until_approved(run, database, wronged):
    shown = run("rescore", "--room", "r").stdout
    job = shown.split()[-1]
    assert "Players gain 50 points and lose 50" in shown
    assert len(run("rescore", "changes", job).stdout.splitlines()) == 3
    assert figures(database, "a")[0][0] != figures(database, "a")[0][1]
    assert json.loads(run("rescore", "approve", job, "--json").stdout)["status"] == "approved"
    assert all(balance == due for balance, due in figures(database, "abcd"))
    assert "is approved" in run("rescore", "approve", job, code=2).stderr
    assert job in run("rescore", "list").stdout
    assert "cap" in run("rescore", "--option", "cpa=20", "--game", "wuhan", code=2).stderr
    assert json.loads(run("rescore", "--option", "gains=3,2,1", "--json").stdout)["options"] == {
        "gains": [3, 2, 1]
    }


def test_a_dispute_is_opened_tried_and_upheld(run, database, wronged):
    case = json.loads(run("dispute", "open", "m", wronged, "--text", "too \x1b[2J much", "--json").stdout)[
        "id"
    ]
    tried = run("dispute", "uphold", case, "--dry-run", "--lang", "zh").stdout
    assert "This would move" in tried and "\x1b" not in tried
    run("dispute", "uphold", case)
    assert all(balance == due for balance, due in figures(database, "abcd"))
    assert case in run("dispute", "list", "--status", "upheld").stdout
    run("dispute", "reject", case, code=2)


def test_a_statement_is_closed_and_shown(run, database, wronged):
    closed = json.loads(run("statement", "close", "r", "--day", "2025-03-03", "--json").stdout)
    assert [line["points"] for line in closed["items"]] == [
        balance for balance, _ in figures(database, "abcd")
    ]
    assert "the day of 2025-03-03" in run("statement", "show", "r", 1).stdout
    assert "no statement 2" in run("statement", "show", "r", 2, code=2).stderr


@pytest.mark.parametrize(
    ("trouble", "words"), [("missing.jsonl", "No such file"), ("cut.jsonl.gz", "cut off")]
)
def test_trouble_that_cannot_be_set_aside_refuses_an_import_with_rejects(
    run, database, tmp_path, trouble, words
):
    good = written(tmp_path / "good.jsonl", match_of(match="good"))
    (tmp_path / "cut.jsonl.gz").write_bytes(gzip.compress(b"\n".join(lines_of(match_of())))[:-500])
    assert words in run("import", good, tmp_path / trouble, "--rejects", tmp_path / "bad", code=2).stderr
    assert rows(database, "SELECT match FROM matches") == []


def test_a_dispute_needs_no_seq(run, wronged):
    assert not json.loads(run("dispute", "open", "m", "--text", "why?", "--json").stdout)["void"]
    assert json.loads(run("dispute", "open", "m", "--void", "--text", "a test", "--json").stdout)["void"]
