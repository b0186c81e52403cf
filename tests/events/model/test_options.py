"""What follows from an option's one declaration."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from events.games import GAME_NAMES
from events.model.decode import decode
from events.model.definition import load_by_schema
from events.model.json_schema import event_json_schema
from events.model.malformed import Malformed
from events.model.option_forms import option_form, option_table, options_of, worded_options
from events.model.options import HallOptions, declared
from tests.events.samples import line, started

DOCS = Path(__file__).resolve().parents[3] / "docs"
# What some options need beside them.
COMPANY = {"room_kind": {"pack": 1}, "golden": {"cap": 1}}


def values_and_strangers(option):
    if option.kind == "flag":
        return [True, False], [0]
    if option.kind == "choice":
        return list(option.values), ["other", -1]
    shaped = (lambda n: n) if option.kind == "number" else (lambda n: [n] * option.count)
    return map(shaped, (option.least, option.most)), map(shaped, (option.least - 1, option.most + 1))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_type_the_schema_and_the_json_schema_keep_every_options_limits(game):
    validator = jsonschema.Draft202012Validator(event_json_schema())
    for name, option in declared(options_of(game)).items():
        values, strangers = values_and_strangers(option)
        for value in values:
            fields = started(game, options={name: value, **COMPANY.get(name, {})})
            event = decode(line(fields))
            assert event == load_by_schema(fields) and validator.is_valid(fields)
            assert options_of(game).in_force(event.options).as_json()[name] == value
        for value in strangers:
            fields = started(game, options={name: value})
            with pytest.raises(Malformed, match=rf"options\.{name}"):
                decode(line(fields))
            assert not validator.is_valid(fields)


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_options_in_force_can_be_given_back_as_a_records(game):
    in_force = options_of(game).in_force(None)
    recorded = decode(line(started(game, options=in_force.as_json()))).options
    assert options_of(game).in_force(recorded) == in_force


@pytest.mark.parametrize("page", [*GAME_NAMES, "hall"])
def test_the_rule_page_has_the_table_of_its_options(page):
    of_hall = declared(HallOptions)
    options = of_hall.values()
    if page != "hall":
        options = [each for each in declared(options_of(page)).values() if each.name not in of_hall]
    table = option_table(options)
    assert table in (DOCS / f"{page}.md").read_text(encoding="utf-8"), f"docs/{page}.md needs:\n{table}"


@pytest.mark.parametrize("game", GAME_NAMES)
def test_the_form_is_json_and_has_every_option_in_chinese(game):
    form = json.loads(json.dumps(option_form(game, "zh")))
    assert {field["name"]: field["default"] for field in form} == options_of(game).in_force(None).as_json()
    assert all(re.search("[一-鿿]", field["label"]) for field in form)


def test_a_matchs_options_are_put_into_words():
    values = {"gains": [3, 2, 1], "quits": "fleeing", "rising": False, "pack": None}
    assert [(each["label"], each["value"]) for each in worded_options("guandan", values, "zh")] == [
        ("升级数", "3、2、1"),
        ("是否升级", "否"),
        ("退出扣分", "只扣逃跑"),
    ]


def test_options_that_cannot_go_together_are_malformed():
    with pytest.raises(Malformed, match=r"options\.rising: must be true"):
        decode(line(started(options={"room_kind": "whole_match", "pack": 5, "rising": False})))
