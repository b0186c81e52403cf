"""`paipu simulate`."""

import json

import pytest


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_the_same_seed_gives_the_same_bytes_in_any_process(paipu):
    flags = ("simulate", "--matches", "30", "--faulty", "0.5")
    first, again = (paipu(*flags, env={"PYTHONHASHSEED": salt}).stdout for salt in "12")
    assert first == again != paipu(*flags, "--seed", "2").stdout


def test_whole_matches_are_played_up_to_the_events_asked_for_and_verify_clean(paipu):
    done = paipu("simulate", "--events", "2000", "--deals", "1")
    assert 2000 <= len(lines(done)) < 2400
    assert {report["verdict"] for report in lines(paipu("verify", "-", "--json", input=done.stdout))} == {
        "clean"
    }


def test_a_fault_and_options_go_into_every_match(paipu):
    options = ("--option", "scoring=koukou", "--option", "cap=80")
    done = paipu("simulate", "--game", "wuhan", "--matches", "3", "--fault", "false_win", *options)
    assert [e["options"] for e in lines(done) if e["seq"] == 1] == [{"scoring": "koukou", "cap": 80}] * 3
    reports = lines(paipu("verify", "-", "--json", input=done.stdout))
    assert [[found["code"] for found in report["findings"]] for report in reports] == [["false_win"]] * 3


def test_planting_plays_in_one_small_room_and_makes_other_matches(paipu):
    flags = ("simulate", "--matches", "6", "--deals", "1")
    honest, rigged = (
        [event for event in lines(paipu(*flags, *more)) if event["seq"] == 1]
        for more in (["--mixed-skill"], ["--cheat", "feeding", "--cheat-rate", "0.5", "--bias", "table"])
    )
    assert {event["room"] for event in honest + rigged} == {"room-1"}
    assert len({event["match"] for event in honest + rigged}) == 12


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--matches 1 --events 1", "not both"),
        ("--option cap=1", "needs --game"),
        ("--game wuhan --option cap", "NAME=VALUE"),
        ("--game wuhan --option stak=2", "stake"),
        ("--game wuhan --fault pass_on_lead", "false_win"),
        ("--game guandan --fault wrong_return --option tribute=false", "with these options"),
        ("--game guandan --cheat feeding", "soft_play, shared_hands"),
        ("--cheat-rate 0.5", "goes with --cheat"),
        ("--players 4 --cheat feeding --cheat feeding --cheat soft_play", "need --players 6"),
    ],
)
def test_bad_usage_names_its_cause(paipu, flags, cause):
    done = paipu("simulate", *flags.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
