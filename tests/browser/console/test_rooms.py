"""A room's standings, time zone and statements."""

import csv
import zipfile
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.console.desk import (
    LONG_AGO,
    cells,
    confirm,
    downloaded,
    expect_sound,
    follow,
    overcharged,
    press,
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
