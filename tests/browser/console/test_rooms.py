"""A room's standings, time zone, statements, prizes and grants, and how a ledger shows them."""

import csv
import zipfile
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.console.desk import (
    LONG_AGO,
    asked,
    cells,
    confirm,
    downloaded,
    expect_sound,
    follow,
    ledger,
    opened_case,
    overcharged,
    press,
    rows,
    signed,
)


def points_in(file):
    with file.open(encoding="utf-8-sig", newline="") as sheet:
        return {row["player"]: int(row["points"]) for row in csv.DictReader(sheet) if row["player"]}


def test_standings_are_ranked_by_points_and_download_for_the_same_period(demo, visit):
    overcharged(demo, "ranked", game="wuhan")
    overcharged(demo, "ranked", "ranked-later", start=LONG_AGO + timedelta(days=1))
    items = demo.http.get("/v1/rooms/ranked/rewards?until=2024-03-06").json()["items"]
    items.sort(key=lambda item: -item["points"])
    page = visit(demo, "#/rooms/ranked?to=2024-03-05", phone=True, dark=True)
    shown = [(who.split()[1], points, due) for who, points, due, *_ in cells(page, "Standings")]
    assert shown == [(item["player"], signed(item["points"]), signed(item["due"])) for item in items]
    name, file = downloaded(page, "Download as CSV")
    assert name == "rewards-ranked-2024-03-05.csv"
    assert points_in(file) == {item["player"]: item["points"] for item in items}
    assert "xl/workbook.xml" in zipfile.ZipFile(downloaded(page, "Download as Excel")[1]).namelist()
    press(page, "Check the dealing")
    page.get_by_text("The comparisons").click()
    expect_sound(page)


def test_quick_periods_follow_the_calendar_of_the_rooms_own_zone(demo, visit):
    overcharged(demo, "zoned")
    page = visit(demo, "#/rooms", refusals=[422])
    # Already Monday 1 April in Shanghai, and still Sunday in Los Angeles.
    page.clock.set_fixed_time(datetime(2024, 3, 31, 17, tzinfo=UTC))

    def period(name):
        return page.get_by_role("link", name=name).get_attribute("href").partition("?")[2]

    follow(page, "Room zoned")
    assert period("Today") == "from=2024-04-01&to=2024-04-01"
    assert period("Last month") == "from=2024-03-01&to=2024-03-31"
    press(page, "Change the time zone")
    zone = page.get_by_label("Time zone", exact=True)
    zone.fill("Mars/Olympus")
    press(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Mars/Olympus")
    zone.fill("America/Los_Angeles")
    confirm(page, "Save")
    expect(page.get_by_role("main")).to_contain_text("Days are counted in America/Los_Angeles")
    assert period("Today") == "from=2024-03-31&to=2024-03-31"
    assert period("This week") == "from=2024-03-25&to=2024-03-31"
    assert period("Last month") == "from=2024-02-01&to=2024-02-29"
    follow(page, "Yesterday")
    expect(page.get_by_text("Nobody played in this period")).to_be_visible()
    follow(page, "This month")
    assert len(cells(page, "Standings")) == 4


def test_a_statement_is_closed_read_downloaded_and_put_on_a_schedule(demo, visit):
    overcharged(demo, "closed")
    items = demo.http.get("/v1/rooms/closed/rewards").json()["items"]
    page = visit(demo, "#/rooms/closed")
    follow(page, "Statements")
    expect(page.get_by_text("No statements yet")).to_be_visible()
    press(page, "Close a period")
    page.get_by_label("Length").select_option(label="Week")
    page.get_by_label("Any day of the period").fill("2024-03-06")
    expect(page.get_by_role("dialog")).to_contain_text("This closes 4 Mar 2024 – 10 Mar 2024")
    expect_sound(page)
    confirm(page, "Close it for good")
    expect(page.get_by_role("heading", name="4 Mar 2024 – 10 Mar 2024")).to_be_visible()
    shown = {who.split()[1]: points for who, points, *_ in cells(page, "Statement 1")}
    assert shown == {item["player"]: signed(item["points"]) for item in items}
    assert points_in(downloaded(page, "Download as CSV")[1]) == {i["player"]: i["points"] for i in items}
    expect_sound(page)
    follow(page, "All statements")
    expect(page.get_by_role("link", name="Statement 1")).to_be_visible()

    page.goto(f"{demo.url}/#/rooms/scheduled?tab=statements")
    expect(page.get_by_role("heading", name="Room scheduled")).to_be_visible()
    press(page, "Schedule")
    page.get_by_label("Length").select_option(label="Month")
    page.get_by_label("Close each period when it ends").check()
    confirm(page, "Save")
    expect(page.get_by_text("Each month is closed by itself")).to_be_visible()


def test_typed_dates_count_for_downloads_and_links_and_are_said_not_to_be_applied(demo, visit):
    overcharged(demo, "typed", game="wuhan")
    overcharged(
        demo, "typed", "typed-later", players=["w", "x", "y", "z"], start=LONG_AGO + timedelta(days=1)
    )
    page = visit(demo, "#/rooms/typed")
    expect(rows(page, "Standings")).to_have_count(8)
    page.get_by_label("First day").fill("2024-03-06")
    expect(page.get_by_text("Not applied yet")).to_be_visible()
    assert sorted(points_in(downloaded(page, "Download as CSV")[1])) == ["w", "x", "y", "z"]
    assert "from=2024-03-06" in page.get_by_role("link", name="Re-score", exact=True).get_attribute("href")
    page.get_by_label("First day").fill("")
    page.get_by_label("Game").select_option(label="Wuhan Mahjong")
    page.get_by_label("Ranked by").select_option(label="Matches")
    press(page, "Apply")
    expect(rows(page, "Standings").locator("th")).to_have_text([f"1 typed-{seat}" for seat in "abcd"])
    expect(page.get_by_text("Not applied yet")).to_be_hidden()


def test_a_plan_is_set_and_closing_names_the_periods_and_explains_each_prize(demo, visit):
    overcharged(demo, "prized")
    asked(demo, "/v1/rooms/prized/statements", day="2024-03-02")
    page = visit(demo, "#/rooms/prized?tab=statements", phone=True)
    press(page, "Set the prizes")
    page.get_by_label("Prizes by place").fill("1000 501")
    page.get_by_label("Ranked by").select_option(label="Matches")
    expect_sound(page)
    confirm(page, "Save")
    expect(page.get_by_role("main")).to_contain_text("1,000 / 501 from first place down")
    press(page, "Close a period")
    page.get_by_label("Any day of the period").fill("2024-03-05")
    for words in "This closes 5 Mar 2024", "3 Mar 2024 – 4 Mar 2024", "1,000 / 501":
        expect(page.get_by_role("dialog")).to_contain_text(words)
    confirm(page, "Close it for good")
    prizes = [(why.rpartition(": ")[2], prize) for _, why, prize in cells(page, "Prizes")]
    assert prizes == [("1,501 ÷ 4, rounded down, is 375.", "375")] * 4
    expect_sound(page)


def test_a_grant_takes_a_name_shows_what_moves_and_is_reversed(demo, visit):
    table = overcharged(demo, "granted")
    demo.http.put(f"/v1/players/{table.players[0]}/name", json={"name": "赠分老张"})
    before = ledger(demo, table.players[0])["balance"]
    page = visit(demo, "#/rooms/granted?tab=grants", language="zh", phone=True)
    press(page, "赠分")
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("玩家").fill("查无此人")
    dialog.get_by_label("分数").fill("80")
    dialog.get_by_label("原因").fill("<b>掉线</b>")
    press(dialog, "下一步")
    expect(dialog).to_contain_text("没有这个编号或昵称的玩家")
    dialog.get_by_label("玩家").fill("赠分老张")
    press(dialog, "下一步")
    expect(page.get_by_text(f"{signed(before)} → {signed(before + 80)}")).to_be_visible()
    confirm(page, "确认赠送 80 分")
    expect(rows(page, "赠分")).to_contain_text("<b>掉线</b>")
    assert ledger(demo, table.players[0])["balance"] == before + 80
    expect_sound(page)
    press(page, "撤销")
    confirm(page, "确认收回 80 分")
    expect(rows(page, "赠分")).to_contain_text("已撤销")
    assert ledger(demo, table.players[0])["balance"] == before


def test_a_ledger_tells_corrections_apart_and_an_unknown_player_has_no_balance(demo, visit):
    table = overcharged(demo, "told")
    demo.http.put(f"/v1/players/{table.players[0]}/name", json={"name": "Told Apart"})
    case = opened_case(demo, table)
    for step in "uphold", "reverse":
        asked(demo, f"/v1/disputes/{case}/{step}")
    void = asked(demo, "/v1/disputes", match=table.match, text="A test table", void=True)["id"]
    asked(demo, f"/v1/disputes/{void}/uphold")
    page = visit(demo, "#/players/told%20apart")
    corrections = [kind for *_, kind, _ in cells(page, "Ledger") if "Posted" in kind]
    assert {kind.split()[0] for kind in corrections} == {"Refund", "Reversal", "Void"}
    assert not any("2024" in kind.partition("Posted")[2] for kind in corrections)
    assert (
        len(downloaded(page, "Download as CSV")[1].read_text().splitlines())
        == 1 + rows(page, "Ledger").count()
    )
    page.goto(f"{demo.url}/#/players/never-seen")
    expect(page.get_by_text("No such player")).to_be_visible()
    expect(page.get_by_text("Balance and due agree")).to_have_count(0)
