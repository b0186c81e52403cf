"""Inferring a room's options from records that don't give them."""

import json

import pytest

from events.files.readers import ReadOptions, read_files
from projections.replay.inference import room
from projections.replay.verifier import verify
from service.usecases.infer import infer_records
from tests.projections.replay.inference.halls import events_of, room_under
from tests.records import batch_of, overpaid


def inferred(matches, language="en"):
    [result] = infer_records([batch_of(events_of(matches))], language)
    return result


def recorded_with(matches, options):
    return [[match[0] | {"options": options}, *match[1:]] for match in matches]


def findings_of(matches):
    return [(r["match"], f["seq"]) for r in verify([batch_of(events_of(matches))]) for f in r["findings"]]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("guandan", {"lead_after_out": "next", "gains": [5, 3, 1], "stake": 37, "tax": 75, "table_fee": 11}),
        ("guandan", {"rising": False, "deal_points": [700, 500, 300], "tax": 45, "table_fee": 90}),
        # Most of these wins are golden, so that few payments show the stake.
        ("wuhan", {"scoring": "koukou", "kong_tiles": "skins", "cap": 52, "stake": 37, "table_fee": 11}),
    ],
)
@pytest.mark.slow
def test_odd_numbers_come_from_the_data_and_wrong_payments_remain(game, options):
    matches, wrong = room_under(game, options), []
    for place in (2, 7):
        matches[place], seq = overpaid(matches[place], 13)
        wrong.append((f"hall-{place}", seq))
    result = inferred(matches)
    assert result["changes"] == options
    assert [each["option"] for each in result["evidence"] if each["spared"]] == list(result["changes"])
    assert [(each["match"], each["seq"]) for each in result["findings"]] == wrong
    assert findings_of(recorded_with(matches, result["options"])) == wrong
    assert (result["findings_before"], result["findings_after"]) == (len(findings_of(matches)), 2)
    assert (result["fit"], result["change"]) == ("good", None)


def test_a_pack_that_only_the_last_deal_pays_is_found_with_the_levels_behind_it():
    options = {"preset": "next_lead", "goal": "8", "room_kind": "whole_match", "pack": 70, "deals": 3}
    result = inferred(room_under("guandan", options))
    assert (result["findings_after"], result["options"]["rising"], result["options"]["deals"]) == (0, True, 3)


def test_what_never_shows_stays_at_its_default_and_is_undecided():
    result = inferred(room_under("guandan", {"goal_tries": 3, "max_bomb": 9}, count=4, deals=2))
    assert (result["changes"], result["evidence"], result["findings_after"]) == ({}, [], 0)
    assert {"goal_tries", "max_bomb", "deals"} <= set(result["undecided"])
    assert not {"stake", "table_fee", "tribute"} & set(result["undecided"])


def test_a_recorded_option_stays_unless_the_play_belies_it():
    matches = recorded_with(room_under("wuhan", {"stake": 3}, count=5), {"stake": 2, "min_win": 1})
    result = inferred(matches, "zh")
    assert (result["changes"], result["options"]["min_win"]) == ({"stake": 3}, 1)
    assert {each["option"]: each["text"] for each in result["evidence"]}["min_win"] == "牌谱中如此记录"


def test_matches_recorded_with_other_options_keep_them():
    tables = [
        recorded_with(room_under("wuhan", {"stake": n, "table_fee": 4}, n, 10 * n), {"stake": n})
        for n in (5, 2)
    ]
    result = inferred(tables[0] + tables[1])
    assert (result["changes"], result["other_options"], result["findings_after"]) == ({"table_fee": 4}, 2, 0)


def test_a_change_of_rules_is_found_with_its_time_whatever_the_order_of_input():
    early, late = (
        room_under("wuhan", {"stake": 2}, 8),
        room_under("wuhan", {"stake": 2, "table_fee": 5}, 5, 8),
    )
    result = inferred(late + early)
    change = result["change"]
    assert (result["fit"], change["match"], change["at"]) == ("bad", "hall-8", late[0][0]["at"])
    assert (change["differing"], change["findings_after"]) == (["table_fee"], 0)
    assert [change[side]["changes"] for side in ("before", "after")] == [
        {"stake": 2},
        {"stake": 2, "table_fee": 5},
    ]


def test_an_option_that_the_sample_misses_is_found_among_the_other_matches(monkeypatch):
    monkeypatch.setattr(room, "SAMPLE_EVENTS", 400)
    matches = room_under("wuhan", {}, count=8, deals=1)
    start, dealt = room_under("wuhan", {}, count=1, first=99)[0][:2]
    later = [{"type": "player_quit", "seat": 1}, {"type": "settled", "points": [0, -77, 0, 0]}]
    matches.append(
        [start, dealt | {"seq": 2}, *(e | {"match": "hall-99", "seq": n} for n, e in enumerate(later, 3))]
    )
    result = inferred(matches)
    assert result["sampled"] < result["matches"]
    assert (result["changes"], result["findings_after"]) == ({"quit_penalty": 77}, 0)


def test_each_room_and_game_has_a_result_and_a_gap_ends_a_match():
    first, second = (
        room_under("guandan", {"stake": 4}, 3, room="一"),
        room_under("wuhan", {}, 2, 5, room="一"),
    )
    del first[0][200]
    results = infer_records(
        [batch_of(events_of(first + second + room_under("wuhan", {}, 1, room="二")))], "en"
    )
    assert [(r["room"], r["game"], r["changes"], r["findings_after"]) for r in results] == [
        ("一", "guandan", {"stake": 4}, 0),
        ("一", "wuhan", {}, 0),
        ("二", "wuhan", {}, 0),
    ]


@pytest.mark.parametrize("game", ["guandan", "wuhan"])
@pytest.mark.parametrize("number", range(10))
def test_an_unknown_room_is_explained(shared, game, number):
    folder = shared / "halls/unknown"
    answer = json.loads((folder / f"{game}-answers.jsonl").read_text().splitlines()[number])
    [result] = infer_records(
        read_files([str(folder / f"{answer['room']}.jsonl.gz")], ReadOptions(), print), "en"
    )
    assert sorted([each["match"], each["seq"]] for each in result["findings"]) == sorted(answer["faults"])
