"""Disputes in the console: from a player's call to the adjustment, and every other way that a case can go."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from service.demo.hall import COMPLAINANT, room_of
from tests.browser.console.desk import (
    OVERCHARGE,
    asked,
    cells,
    confirm,
    downloaded,
    expect_sound,
    follow,
    ledger,
    opened_case,
    overcharged,
    owed,
    press,
    rows,
    signed,
)
from tests.browser.viewing import key_for, stored
from tests.records import match_of

WORDS = {
    "Player, replay code": "玩家、回放码",
    "Open the ledger": "查看流水",
    "Ledger": "流水",
    "Server differed": "服务器差额",
    "Open a dispute": "发起申诉",
    "Who complains": "申诉人",
    "What they say": "申诉内容",
    "Open the dispute": "提交申诉",
    "The server paid": "服务器",
    "Preview the adjustment": "预览调整",
    "Changes": "分数变动",
    "Uphold and post": "判定成立并入账",
    "The adjustment is posted": "调整已入账",
    "Download the evidence": "下载证据包",
    "Dispute": "申诉",
}


@pytest.mark.parametrize(
    ("game", "language", "small_and_dark"), [("guandan", "en", False), ("wuhan", "zh", True)]
)
def test_a_complaint_goes_from_search_to_adjustment_and_proof(demo, visit, game, language, small_and_dark):
    say = WORDS.get if language == "zh" else str
    room, match = room_of(game), f"sim-demo-{game}"
    entries = ledger(demo, COMPLAINANT, room=room, limit=1000)["items"]
    [wrong] = [entry for entry in entries if (entry["match"], entry["kind"]) == (match, "server")]
    refund, owed_before = -wrong["points"], owed(demo, COMPLAINANT)
    page = visit(demo, language=language, phone=small_and_dark, dark=small_and_dark)

    page.get_by_label(say("Player, replay code")).fill("模拟玩家7")
    page.keyboard.press("Enter")
    expect(page.locator(".standing .warn")).to_contain_text(f"{owed_before:,}")
    expect_sound(page)
    follow(page, say("Open the ledger"))
    entry = rows(page, say("Ledger")).filter(has_text=say("Server differed")).filter(has_text=f"{match} ·")
    expect(entry).to_contain_text(signed(-refund))
    expect_sound(page)
    entry.get_by_role("link", name=match).click()
    expect(page.locator(".settlement .differs").first).to_contain_text("−300")

    press(page, say("Open a dispute"))
    expect(page.get_by_label(say("Who complains"))).to_have_value("")
    page.get_by_label(say("Who complains")).select_option(COMPLAINANT)
    page.get_by_label(say("What they say")).fill("I lost 300 points and it should have been less")
    expect_sound(page)
    confirm(page, say("Open the dispute"))
    expect(page.locator(".notice.bad")).to_contain_text(say("The server paid"))
    press(page, say("Preview the adjustment"))
    assert ["模拟玩家7", "−300", signed(refund), signed(refund - 300)] in cells(page, say("Changes"))
    assert owed(demo, COMPLAINANT) == owed_before
    expect_sound(page)
    press(page, say("Uphold and post"))
    expect(page.locator(".notice.good")).to_contain_text(say("The adjustment is posted"))
    expect(page.locator(".reply")).to_contain_text(f"{refund:,}")
    assert owed(demo, COMPLAINANT) == owed_before - refund

    name, file = downloaded(page, say("Download the evidence"))
    _, *command = shlex.split(page.locator(".command").inner_text())
    verified = demo.run(*[file if word == name else word for word in command], "--json")
    assert [found["code"] for found in json.loads(verified.stdout)["findings"]] == ["wrong_settlement"]

    case, case_address = page.url.rpartition("/")[2], page.url
    assert demo.http.get(f"/v1/disputes/{case}").json()["player"] == COMPLAINANT
    page.get_by_role("link", name="模拟玩家7").first.click()
    adjustment = rows(page, say("Ledger")).filter(has_text=case)
    expect(adjustment).to_contain_text(signed(refund))
    follow(adjustment, f"{say('Dispute')} {case}")
    expect(page).to_have_url(case_address)


def test_points_set_by_hand_are_previewed_afresh_after_any_edit_and_can_be_reversed(demo, visit):
    table = overcharged(demo, "by-hand")
    first, before = table.players[0], ledger(demo, table.players[0])["balance"]
    page = visit(demo, f"#/disputes/{opened_case(demo, table)}")
    press(page, "Preview the adjustment")
    uphold = page.get_by_role("button", name="Uphold and post")
    expect(uphold).to_be_visible()
    page.get_by_role("radio", name="With points set by hand").check()
    expect(uphold).to_have_count(0)
    by_the_rules = int(page.get_by_label(first).input_value())
    page.get_by_label(first).fill(str(10**14))
    press(page, "Preview the adjustment")
    uphold.click()
    expect(page.get_by_label("I have checked the figures")).to_be_focused()
    page.get_by_label(first).fill(str(by_the_rules + 7))
    press(page, "Preview the adjustment")
    moved = {account: change for account, _, change, _ in cells(page, "Changes")}
    assert moved == {first: "+57", table.players[1]: "−50", "The house": "−7"}
    expect_sound(page)
    uphold.click()
    press(page, "Reverse")
    expect(page.get_by_role("dialog")).to_contain_text("−57")
    assert ledger(demo, first)["balance"] == before + OVERCHARGE + 7
    page.get_by_label("Grounds").fill("Wrong figure")
    confirm(page, "Reverse")
    expect(page.locator(".timeline li").last).to_contain_text(re.compile("Reversed.*by you.*Wrong figure"))
    assert ledger(demo, first)["balance"] == before


def test_a_wrong_put_right_since_the_preview_is_not_paid_again_and_the_page_says_how_to_go_on(demo, visit):
    table = overcharged(demo, "raced")
    case = opened_case(demo, table)
    page = visit(demo, f"#/disputes/{case}", refusals=[409])
    press(page, "Preview the adjustment")
    expect(rows(page, "Changes")).to_have_count(2)
    asked(demo, f"/v1/disputes/{opened_case(demo, table)}/uphold")
    press(page, "Uphold and post")
    expect(page.get_by_role("alert")).to_contain_text("nothing was posted")
    press(page, "Preview again")
    expect(page.locator(".dry-run")).to_contain_text("No points would move")
    assert owed(demo, table.players[0]) == 0

    asked(demo, f"/v1/disputes/{case}/reject")
    press(page, "Uphold, moving nothing")
    press(page, "Show the latest state")
    expect(page.get_by_role("main")).to_contain_text("Rejected. No points moved.")


def test_a_match_is_voided_from_the_list_and_stands_in_the_way_of_its_other_cases(demo, visit):
    table = overcharged(demo, "voided")
    other = opened_case(demo, table)
    page = visit(demo, "#/disputes?room=voided", phone=True, refusals=[409])
    press(page, "Void a match")
    code = demo.http.get(f"/v1/matches/{table.match}").json()["code"]
    page.get_by_role("dialog").get_by_label("Match id or replay code").fill(code)
    page.get_by_label("Why it should not count").fill("A test table")
    confirm(page, "Open the dispute")
    press(page, "Preview the adjustment")
    assert {after for *_, after in cells(page, "Changes")} == {"0"}
    press(page, "Uphold and post")
    expect(page.get_by_role("button", name="Reverse")).to_be_visible()
    assert [ledger(demo, player)["balance"] for player in table.players] == [0, 0, 0, 0]
    void = page.url.rpartition("/")[2]

    page.goto(f"{demo.url}/#/disputes?room=voided")
    expect(rows(page, "Disputes")).to_have_count(2)
    expect_sound(page)
    follow(page, "Open")
    expect(rows(page, "Disputes")).to_have_count(1)
    follow(page, "Too much")
    press(page, "Preview the adjustment")
    expect(page.get_by_role("alert").get_by_role("link")).to_have_text(f"Dispute {void}")
    press(page, "Reject")
    confirm(page, "Reject")
    assert demo.http.get(f"/v1/disputes/{other}").json()["status"] == "rejected"


def test_an_auditor_may_note_and_preview_but_is_offered_no_decision(demo, visit):
    case = opened_case(demo, overcharged(demo, "audited"))
    page = visit(demo, f"#/disputes/{case}", key=key_for(demo, "auditor"))
    press(page, "Preview the adjustment")
    expect(page.locator(".dry-run")).to_contain_text("Only an operator can decide")
    page.get_by_label("Note").fill("Rang the player")
    for label in "备注", "Note":
        page.locator("#language").click()
        expect(page.get_by_label(label, exact=True)).to_have_value("Rang the player")
    press(page, "Preview the adjustment")
    expect(page.locator(".dry-run")).to_be_visible()
    press(page, "Add the note")
    expect(page.locator(".timeline li").last).to_contain_text("Rang the player")
    expect(page.get_by_label("Note")).to_have_value("")
    expect(page.locator(".dry-run")).to_be_visible()
    expect(page.get_by_role("button", name=re.compile("Uphold|Reject"))).to_have_count(0)


def test_a_case_opened_at_a_replays_start_covers_the_match_once_though_the_reply_is_lost(demo, visit):
    table = overcharged(demo, "whole")
    page = visit(demo, f"#/matches/{table.match}", refusals=[503])

    def lose_the_reply(route):
        route.fetch()
        route.fulfill(status=503, json={})

    press(page, "Open a dispute")
    page.get_by_label("What they say").fill("  ")
    press(page, "Open the dispute")
    expect(page.get_by_label("What they say")).to_be_focused()
    page.get_by_label("What they say").fill("Too much")
    page.route("**/v1/disputes", lose_the_reply, times=1)
    press(page, "Open the dispute")
    expect(page.get_by_role("dialog").get_by_role("alert")).to_be_visible()
    confirm(page, "Open the dispute")
    expect(page.get_by_role("main")).to_contain_text("2 finished deals")
    expect(page.locator(".notice.bad")).to_contain_text("The server paid")
    assert [case["seq"] for case in demo.http.get("/v1/disputes?room=whole").json()["items"]] == [None]
    press(page, "Change who complains")
    page.get_by_role("dialog").get_by_label("Who complains").select_option(table.players[1])
    confirm(page, "Save")
    expect(page.locator(".reply")).to_contain_text("You sat in seat 1")
    expect_sound(page)

    clerk = asked(demo, "/v1/keys", role="operator", label="Night desk")["key"]
    other = opened_case(demo, table)
    demo.http.post(f"/v1/disputes/{other}/uphold", headers={"Authorization": f"Bearer {clerk}"})
    page.reload()
    follow(page.locator(".notice", has_text="Put right by"), f"Dispute {other}")
    expect(page.locator(".timeline li").last).to_contain_text("Night desk")


def test_reversing_a_void_shows_the_play_that_came_after_it(demo, visit):
    events = match_of(match="played-on", room="played-on", players=[f"on-{seat}" for seat in "abcd"])
    stored(demo, events[:9])
    case = asked(demo, "/v1/disputes", match="played-on", text="A test", void=True)["id"]
    asked(demo, f"/v1/disputes/{case}/uphold")
    page = visit(demo, f"#/disputes/{case}")
    expect(page.get_by_role("main")).to_contain_text("No points had to move")
    stored(demo, events[9:])
    press(page, "Reverse")
    shown = {player: change for player, _, change, _ in cells(page.get_by_role("dialog"), "Changes")}
    confirm(page, "Reverse")
    assert shown == {player: signed(ledger(demo, player)["balance"]) for player in events[0]["players"]}
