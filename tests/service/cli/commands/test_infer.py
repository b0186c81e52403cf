"""`paipu infer`, `--option` and verify's hint, as a newcomer meets them."""

import json
import shlex

import pytest

from tests.projections.replay.inference.halls import events_of, room_under
from tests.records import overpaid, written


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    matches = room_under("guandan", {"stake": 6, "gains": [3, 2, 1], "tribute": False}, count=6)
    return written(tmp_path_factory.mktemp("hall") / "hall.jsonl", events_of(matches))


def test_the_flags_that_it_prints_make_the_records_clean(paipu, hall):
    done = paipu("infer", "-", input=hall.read_bytes())
    flags = shlex.split(done.stdout.splitlines()[-1].removeprefix("As flags:"))
    assert (done.returncode, flags[1::2]) == (0, ["gains=3,2,1", "tribute=false", "stake=6"])
    checked = paipu("verify", hall, *flags)
    assert (checked.returncode, checked.stderr) == (0, "")


def test_a_finding_that_remains_is_exit_1_in_either_language(paipu, tmp_path):
    events, seq = overpaid(events_of(room_under("wuhan", {}, count=3)))
    done = paipu("infer", written(tmp_path / "a", events), "--lang", "zh")
    assert (done.returncode, f"hall-0 序号 {seq}：wrong_settlement" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [([], "give FILE"), (["-"], "line 1"), (["-", "--since", "2026-01-01"], "give no FILE")],
)
def test_bad_input_is_exit_2(paipu, flags, cause):
    done = paipu("infer", *flags, input=b'{"match": "m", "seq": 2, "type": "won", "seat": 0}\n')
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


@pytest.mark.parametrize(
    ("game", "options"),
    [("wuhan", {"cap": 22}), ("guandan", {"table_fee": 7}), ("guandan", {"tribute": False})],
)
def test_verify_names_the_option_that_most_findings_turn_on(paipu, tmp_path, game, options):
    done = paipu("verify", written(tmp_path / "a", events_of(room_under(game, options, count=5))), "--json")
    [(name, value)], [hint] = options.items(), done.stderr.splitlines()
    assert f"--option {name}={json.dumps(value)};" in hint
    assert len([json.loads(line) for line in done.stdout.splitlines()]) == 5


def test_the_hint_offers_no_flag_that_the_records_would_overrule(paipu, tmp_path):
    started, *rest = events_of(room_under("guandan", {"stake": 5}, count=1))
    done = paipu("verify", written(tmp_path / "a", [started | {"options": {"stake": 2}}, *rest]))
    assert "under stake=5, though the records give another value;" in done.stderr


def test_verify_has_no_hint_for_a_real_bug(paipu, tmp_path):
    done = paipu("verify", written(tmp_path / "a", overpaid(events_of(room_under("wuhan", {}, count=3)))[0]))
    assert (done.returncode, done.stderr) == (1, "")


def test_a_server_that_pairs_tribute_by_size_has_a_way_out(paipu, shared):
    capture = shared / "faults/capture-tribute-by-size.jsonl"
    assert "--option double_tribute=by_size;" in paipu("verify", capture).stderr
    assert paipu("verify", capture, "--option", "double_tribute=by_size").returncode == 0
