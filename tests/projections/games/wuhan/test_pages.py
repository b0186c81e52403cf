"""The deal on the adapter page is legal, and its usual slips give the findings that the page names."""

import json
from pathlib import Path

import pytest

from events.model.decode import load
from projections.games.wuhan import GAME

PAGE = Path(__file__).parents[4] / "docs" / "adapter-wuhan.md"


def replayed(slip=lambda events: None):
    block = PAGE.read_text(encoding="utf-8").split("```jsonl\n")[1].split("```")[0]
    events = [json.loads(line) for line in block.splitlines()]
    slip(events)
    started, *rest = (load({**event, "seq": seq}) for seq, event in enumerate(events, 1))
    table = GAME.table(started)
    table.replay(rest)
    return table


def test_the_whole_deal_is_clean_and_scores_as_the_rules_page_works_it_out():
    table = replayed()
    assert (table.findings, table.ended, table.totals) == ([], True, [-32, 80, -16, -32])


@pytest.mark.parametrize(
    ("slip", "code"),
    [
        (lambda events: events[1]["hands"][0].pop(), "bad_deal"),
        (lambda events: events.pop(3), "out_of_place"),
        (lambda events: events[16]["tiles"].append("6p"), "not_held"),
        (lambda events: events[1].update(indicator="4s"), "false_win"),
        (lambda events: events.insert(28, {**events[24], "tiles": ["5m", "6m"]}), "false_win"),
        (lambda events: events[29].update(points=[-16, 40, -8, -16]), "wrong_settlement"),
    ],
)
def test_a_usual_slip_is_reported(slip, code):
    assert code in [found.code for found in replayed(slip).findings]


def test_the_examples_of_a_sitting_are_well_formed_and_share_it():
    blocks = [block.split("```")[0] for block in PAGE.read_text(encoding="utf-8").split("```json\n")[1:]]
    events = [load(json.loads(line)) for block in blocks for line in block.splitlines()]
    assert [event.sitting for event in events if event.seq == 1] == ["e7"] * 3
