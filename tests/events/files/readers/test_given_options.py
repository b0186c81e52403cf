"""Options that the user gives for records that leave them out."""

import json

import pytest

from events.files.readers.given_options import options_typed
from events.model.malformed import Malformed
from tests.events.files.readers.records import RECORD, jsonl, read
from tests.events.games.guandan.njupt_client import capture, simulated_deals


def options_read(text, *typed):
    found = read(text, game_options=options_typed(typed))
    return [
        json.loads(line).get("options")
        for event, line in zip(found.clean, found.lines, strict=True)
        if event.seq == 1
    ]


def test_each_game_takes_its_own_and_a_record_keeps_those_that_it_gives():
    starts = [RECORD[0] | {"options": {"stake": 2}}, RECORD[0] | {"match": "w", "game": "wuhan"}]
    assert options_read(jsonl(starts), "stake=10", "cap=80; scoring=口口翻 gains=3,2,1", "goal=10") == [
        {"stake": 2, "gains": [3, 2, 1], "goal": "T"},
        {"stake": 10, "cap": 80, "scoring": "koukou"},
    ]


def test_a_line_that_needs_nothing_keeps_its_bytes():
    text = jsonl([RECORD[0] | {"options": {"stake": 2}}])
    assert read(text, game_options=options_typed(["stake=3", "cap=9", "deals=null"])).lines == [
        text.strip().encode()
    ]


def test_a_captures_assumed_options_give_way():
    assert options_read(capture(simulated_deals(1)[:1], 0), "double_tribute=by_size") == [
        {"preset": "competition", "double_tribute": "by_size"}
    ]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("stake", "NAME=VALUE"),
        ("stak=2", 'mean "stake"'),
        ("stake=0", "stake: expected an integer"),
        ("rising=", "true or"),
    ],
)
def test_a_bad_option_is_refused_by_name(typed, cause):
    with pytest.raises(Malformed, match=cause):
        options_typed([typed])


def test_options_that_do_not_go_together_are_a_problem_of_that_line():
    problem = read(jsonl(), game_options=options_typed(["room_kind=whole_match"])).problem
    assert (problem.line, problem.field, "were given" in problem.message) == (1, "options.pack", True)
