"""Wuhan's table on a phone, "why wouldn't it let me?", and a cited rule, in a real browser."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from projections.games.game import Plan
from projections.games.simulator import simulate
from tests.browser.chromium import axe_violations, overflows
from tests.browser.viewing import PLAYERS, address_of, expect_move, stored

BOXES = "all => all.map((each) => each.getBoundingClientRect().toJSON())"
FONTS = """felt => [...felt.querySelectorAll(":not(svg, svg *)")].filter((each) => each.textContent.trim())
    .map((each) => parseFloat(getComputedStyle(each).fontSize))"""


def planted(service, game, fault):
    match = simulate(game, 5, Plan(2, {}, fault, interruptions=False), players=PLAYERS)
    return stored(service, match.events), match.events[match.fault[0] - 1]


def overlap(one, other):
    across = min(one["right"], other["right"]) - max(one["left"], other["left"])
    return across > 1 and min(one["bottom"], other["bottom"]) - max(one["top"], other["top"]) > 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_on_a_phone_melds_and_labels_can_be_read_and_no_plate_covers_a_tile(service, visit, language):
    names = [f"a player with a long name {seat}" for seat in range(4)]
    plan = Plan(1, {"kong_tiles": "skins"}, interruptions=False)
    matches = (simulate("wuhan", seed, plan, players=names).events for seed in range(30))
    events = stored(service, max(matches, key=lambda events: sum("meld" in event for event in events)))
    last = max(event["seq"] for event in events if "seat" in event and event["type"] != "noted")
    page = visit(service, address_of(events, f"seq={last}"), phone=True, language=language)
    expect_move(page, last)
    assert min(box["width"] for box in page.locator(".melds .tile").evaluate_all(BOXES)) >= 19
    assert min(page.locator(".felt").evaluate(FONTS)) >= 12
    boxes = page.locator(".felt :is(.plate, .shout, .sheet .tile, .centre, .waits)").evaluate_all(BOXES)
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert not overflows(page) and axe_violations(page) == []


def test_at_a_finding_the_question_is_about_the_moment_before_and_an_edit_clears_the_answer(service, visit):
    events, kong = planted(service, "wuhan", "illegal_kong")
    page = visit(service, address_of(events, f"seq={kong['seq']}"))
    page.get_by_role("button", name="Why wouldn't it let me?").click()
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(f"before move {kong['seq']}")
    expect(dialog.locator("[aria-pressed=true]")).to_have_attribute("value", kong["tile"])
    ask = dialog.get_by_role("button", name="Was this allowed?")
    ask.click()
    expect(dialog).to_contain_text("can't be set aside as a wild kong")
    dialog.get_by_label("Move", exact=True).select_option("discard")
    expect(dialog.locator(".notice")).to_have_count(0)
    ask.click()
    expect(dialog).to_contain_text(f"Seat {kong['seat']} could have discarded")
    dialog.get_by_label("Tiles (or type them").fill("1m 2m")
    expect(dialog.locator(".notice")).to_have_count(0)


def test_a_tribute_can_be_asked_about_and_its_rule_opened_in_chinese(service, visit):
    events, paid = planted(service, "guandan", "wrong_tribute")
    page = visit(service, address_of(events, f"seq={paid['seq']}"), phone=True, language="zh")
    page.get_by_role("button", name="为什么不让我出？").click()
    dialog = page.get_by_role("dialog")
    expect(dialog.get_by_label("给谁")).to_have_value(str(paid["to"]))
    dialog.get_by_role("button", name="这样能出吗？").click()
    expect(dialog).to_contain_text("按规则不可以。")
    rule = dialog.locator(".rule-link").first
    number = rule.inner_text()
    rule.click()
    title = service.http.get(f"/v1/rules/{number}", params={"lang": "zh"}).json()["title"]
    expect(page.get_by_role("dialog", name=f"规则 {number}").get_by_role("heading", level=3)).to_have_text(
        title
    )
    assert axe_violations(page) == []
