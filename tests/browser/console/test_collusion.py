"""From a room's ranking of pairs to the moves that show it, and on to a dispute."""

import re
from itertools import islice

import pytest
from playwright.sync_api import expect

from projections.games.cast import Cast
from projections.games.simulator import hall
from tests.browser.console.desk import LONG_AGO, confirm, expect_sound, follow, press
from tests.browser.viewing import stored

ROOM, GIVER, TAKER = "串/1", "<b>giver", "taker"


@pytest.fixture(scope="module")
def room(demo):
    players = [GIVER, TAKER, "p3", "p4", "p5"]
    played = hall(
        1, ["wuhan"], rooms=[ROOM], players=players, deals=4, start=LONG_AGO, cast=Cast(("feeding",))
    )
    stored(demo, [event for match in islice(played, 8) for event in match.events])
    demo.drain()
    return demo


def test_a_lead_links_to_its_moves_and_opens_a_dispute(room, visit):
    page = visit(room, "#/collusion")
    expect(page.get_by_text("Which room?")).to_be_visible()
    page.get_by_label("Room").fill(ROOM)
    press(page, "Apply")
    lead = page.locator("section", has=page.get_by_role("heading", name=f"Feeding: {GIVER} → {TAKER}"))
    expect(lead).to_contain_text("this is a lead, not a verdict")
    expect_sound(page)

    lead.get_by_role("link", name=re.compile("Move")).first.click()
    expect(page).to_have_url(re.compile(r"#/matches/sim-wuhan-\w+\?seq=\d+"))
    page.go_back()
    follow(lead, "Their matches together")
    expect(page).to_have_url(re.compile(r"#/matches\?.*taker"))
    page.go_back()
    press(lead, "Open a dispute")
    page.get_by_role("dialog").locator("textarea").fill("They always win together")
    confirm(page, "Open the dispute")
    expect(page).to_have_url(re.compile("#/disputes/"))
    expect(page.get_by_role("main")).to_contain_text("could claim")


def test_it_reads_in_chinese_on_a_phone(room, visit):
    page = visit(room, "#/collusion?room=%E4%B8%B2%2F1&player=taker", phone=True, language="zh")
    expect(page.get_by_role("heading", name=f"喂牌：{GIVER} → {TAKER}")).to_be_visible()
    expect_sound(page)
    page.get_by_role("button", name="查看明细").last.click()
    expect(page.get_by_role("dialog")).to_contain_text("仅供参考")
