"""Starting, watching, inspecting and approving a re-scoring."""

import json
import os
import signal
from urllib.parse import urlencode

from playwright.sync_api import expect

from events.model.option_forms import option_form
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


def override(page, name):
    page.get_by_label("Change a rule").select_option(name)
    press(page, "Add")
    return page.locator(".override").last


def test_a_room_with_the_wrong_stake_is_rescored_inspected_approved_and_reversed(demo, visit):
    table = overcharged(demo, "staked", game="wuhan")
    void = overcharged(demo, "staked", "staked-void", game="wuhan")
    case = asked(demo, "/v1/disputes", match=void.match, text="A test", void=True)["id"]
    asked(demo, f"/v1/disputes/{case}/uphold")
    before = {player: ledger(demo, player) for player in table.players}
    page = visit(demo, "#/rooms/staked")
    follow(page, "Re-score")
    page.get_by_label("Game").select_option("wuhan")
    offered = page.get_by_label("Change a rule").locator("option")
    expect(offered).to_have_text(["Choose…", *(option["label"] for option in option_form("wuhan", "en"))])
    page.get_by_label("Change a rule").select_option("stake")
    press(page, "Start the dry run")
    expect(page.get_by_label("Change a rule")).to_be_focused()
    override(page, "stake").get_by_role("spinbutton").fill("3")
    override(page, "golden").get_by_label("Back to the default").check()
    press(override(page, "cap"), "Leave “Cap” as it is")
    expect_sound(page)
    press(page, "Start the dry run")

    by_player = cells(page, "By player")
    job = demo.http.get(f"/v1/rescores/{page.url.rpartition('/')[2]}").json()
    assert (job["selection"], job["options"]) == (
        {"rooms": ["staked"], "game": "wuhan"},
        {"stake": 3, "golden": None},
    )
    expect_sound(page)
    press(page, "By match")
    expect(rows(page, "By match").first).to_contain_text(table.match)
    press(page, "By deal")
    expect(rows(page, "By deal").first).to_contain_text("Move")
    press(page, "Left alone")
    page.reload()
    expect(rows(page, "Left alone")).to_contain_text(["The match is void"])
    assert void.match in downloaded(page, "Download as CSV")[1].read_text(encoding="utf-8")

    press(page, "Approve")
    expect(page.get_by_role("dialog")).to_contain_text(f"rise by {job['effects']['rise']:,} points")
    confirm(page, "Not now")
    assert {player: ledger(demo, player) for player in table.players} == before
    press(page, "Approve")
    confirm(page, "Approve and post")
    for player, was, _, after, *_ in by_player:
        assert (was, after) == (signed(before[player]["balance"]), signed(ledger(demo, player)["balance"]))
    press(page, "Reverse")
    confirm(page, "Reverse and post")
    assert all(ledger(demo, player)["balance"] == was["balance"] for player, was in before.items())
    follow(page, "Re-scorings")
    expect(rows(page, "Re-scorings").filter(has_text=job["id"])).to_contain_text("Stake → 3")


def test_a_running_job_shows_its_progress_and_then_its_result_with_no_reload(demo, visit):
    table = overcharged(demo, "watched")
    page = visit(
        demo, f"#/players/{table.players[0]}", key=key_for(demo, "auditor"), phone=True, language="zh"
    )
    follow(page, "重算该玩家的对局")
    worker = demo.pid("worker")
    os.killpg(worker, signal.SIGSTOP)
    try:
        press(page, "开始试算")
        expect(page.get_by_role("progressbar")).to_have_attribute("max", "1")
        expect(page.get_by_role("main")).to_contain_text("已完成 0 / 1 场")
    finally:
        os.killpg(worker, signal.SIGCONT)
    assert [change for _, _, change, *_ in cells(page, "按玩家")] == ["+50", "−50"]
    expect(page.get_by_role("button", name="批准")).to_have_count(0)
    expect_sound(page)
    press(page, "取消重算")
    confirm(page, "确认取消")
    expect(page.get_by_role("main")).to_contain_text("已取消，分数未变")
    assert owed(demo, table.players[0]) == OVERCHARGE


def test_a_stale_dry_run_posts_nothing_and_is_run_again_with_one_click(demo, visit):
    table = overcharged(demo, "stale")
    overcharged(demo, "stale", "stale-too")
    job = asked(demo, "/v1/rescores", room="stale", until="2025-01-01")
    page = visit(demo, f"#/rescores/{job['id']}", refusals=[409])
    press(page, "Approve")
    asked(demo, f"/v1/disputes/{opened_case(demo, table)}/uphold")
    press(page, "Approve and post")
    expect(page.get_by_role("alert").get_by_role("link")).to_contain_text(table.match)
    assert owed(demo, table.players[0]) == OVERCHARGE
    confirm(page, "Run it again")
    expect(page.get_by_role("heading", level=1)).not_to_contain_text(job["id"])
    press(page, "Approve")
    confirm(page, "Approve and post")
    assert owed(demo, table.players[0]) == 0
    assert (
        demo.http.get(f"/v1/rescores/{page.url.rpartition('/')[2]}").json()["selection"] == job["selection"]
    )


def test_a_link_fills_in_the_form_and_an_empty_selection_offers_no_approval(demo, visit):
    options = {"tax": 50, "tribute": False, "gains": [4, 2, 1], "deals": None}
    link = {"room": "nowhere", "game": "guandan", "since": "2024-03-05", "options": json.dumps(options)}
    page = visit(demo, f"#/rescores/new?{urlencode(link)}", phone=True, language="zh")
    expect(page.locator(".override")).to_have_count(len(options))
    expect_sound(page)
    press(page, "开始试算")
    expect(page.get_by_role("main")).to_contain_text("没有选中任何对局")
    expect(page.get_by_role("button", name="批准")).to_have_count(0)
    job = demo.http.get(f"/v1/rescores/{page.url.rpartition('/')[2]}").json()
    assert (job["options"], job["selection"]["since"][:13]) == (options, "2024-03-04T16")


def test_a_large_approval_shows_its_progress_until_the_workers_have_posted_it(demo, visit):
    table = overcharged(demo, "large")
    start = {"seq": 1, "type": "match_started", "game": "wuhan", "room": "large", "players": table.players}
    stored(demo, [start | {"match": f"large-{number}"} for number in range(200)])
    page = visit(demo, f"#/rescores/{asked(demo, '/v1/rescores', room='large')['id']}")
    press(page, "Approve")
    worker = demo.pid("worker")
    os.killpg(worker, signal.SIGSTOP)
    try:
        confirm(page, "Approve and post")
        expect(page.get_by_role("main")).to_contain_text("no balance moves until all are done")
        assert owed(demo, table.players[0]) == OVERCHARGE
    finally:
        os.killpg(worker, signal.SIGCONT)
    expect(page.get_by_role("main")).to_contain_text("The adjustments are posted")
    assert owed(demo, table.players[0]) == 0
