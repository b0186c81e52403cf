"""`paipu verify`, as a person or a script runs it."""

import json
import subprocess

import pytest

from tests.events.samples import event, line, started
from tests.processes import PAIPU

CLEAN = [started(match="good"), event("match_ended", match="good")]
FAULTY = [started(match="bad"), event("passed", match="bad", seat=2)]
GAPPED = [started(match="holed"), event("match_ended", 3, match="holed")]


def record(*events):
    return b"".join(line(fields) + b"\n" for fields in events)


@pytest.mark.parametrize(("events", "code"), [(CLEAN, 0), (GAPPED, 0), (CLEAN + FAULTY, 1), (CLEAN[1:], 2)])
def test_the_exit_code_tells_fine_from_faulty_from_malformed(paipu, events, code):
    assert paipu("verify", "-", input=record(*events)).returncode == code


def test_json_is_a_line_for_each_match_and_a_match_may_span_files(paipu, tmp_path):
    (tmp_path / "a").write_bytes(record(FAULTY[1], *CLEAN))
    (tmp_path / "b").write_bytes(record(FAULTY[0]))
    bad, good = map(json.loads, paipu("verify", "a", "b", "--json", cwd=tmp_path).stdout.splitlines())
    assert [(f["seq"], f["code"], f["seat"]) for f in bad["findings"]] == [(2, "out_of_place", 2)]
    assert good == {
        "match": "good",
        "verdict": "clean",
        "ended": True,
        "findings": [],
        "settlements": [],
        "totals": [0, 0, 0, 0],
        "unchecked": [],
    }


@pytest.mark.parametrize("piped", [False, True])
@pytest.mark.parametrize(("again", "code"), [("2026-12-24T13:05:00Z", 0), ("2026-12-24T21:05:00Z", 2)])
def test_a_late_repeat_is_compared_as_a_typed_value(paipu, tmp_path, piped, again, code):
    notes = [event("noted", seq, what="timeout", at="2026-12-24T21:05:00+08:00") for seq in range(2, 5000)]
    text = record(started(), *notes, {**notes[0], "at": again})
    (tmp_path / "a").write_bytes(text)
    done = paipu("verify", "-" if piped else "a", input=text, cwd=tmp_path)
    assert done.returncode == code
    assert ("already has a different event at seq 2" in str(done.stderr)) == bool(code)


def test_plain_output_is_a_line_for_each_finding_and_then_a_summary(paipu):
    finding, gap, summary = paipu("verify", "-", input=record(*CLEAN, *FAULTY, *GAPPED)).stdout.splitlines()
    assert finding.startswith("bad seq 2: out_of_place (G16): ")
    assert gap == "holed: seq 2 is missing, so replay stops there"
    assert summary == "3 matches: 1 clean, 1 faulty, 1 incomplete; 1 finding"


def test_findings_can_be_worded_in_chinese(paipu):
    finding, summary = paipu("verify", "-", "--lang", "zh", input=record(*FAULTY)).stdout.splitlines()
    assert not finding.rpartition("：")[2].isascii()
    assert summary == "1 场：无误 0，有误 1，不完整 0；问题 1 处"


def test_malformed_input_gives_every_problem_and_no_report(paipu, tmp_path):
    (tmp_path / "r.jsonl").write_bytes(record(*CLEAN, event("passed", seat=7), event("pased", seat=0)))
    done = paipu("verify", "r.jsonl", "absent.jsonl", "--json", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert "r.jsonl, line 3, field seat: " in done.stderr
    assert 'r.jsonl, line 4, field type: unknown type "pased"; did you mean "passed"?' in done.stderr
    assert "absent.jsonl" in done.stderr
    assert "Traceback" not in done.stderr


def test_users_text_never_reaches_the_terminal_raw(paipu):
    refused = paipu("verify", "-", input=record({**started(), "\x1b[2J": 1}))
    assert "\x1b" not in refused.stderr
    assert r"\x1b[2J" in refused.stderr
    flipped = paipu("verify", "-", input=record(*({**fields, "match": "a\u202eb"} for fields in FAULTY)))
    assert flipped.stdout.startswith(r"a\u202eb seq 2")


def test_a_closed_pipe_gives_no_traceback(tmp_path):
    path = tmp_path / "many.jsonl"
    path.write_bytes(record(*(started(match=f"m{number}") for number in range(5_000))))
    command = [*PAIPU, "verify", path, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert json.loads(process.stdout.readline())["match"] == "m0"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141
