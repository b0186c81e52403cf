"""Search, a player's page, findings and status; what each role is shown; and users' text staying text."""

import re
from contextlib import closing
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from events.store.database import Database
from tests import records
from tests.browser.console.desk import (
    LONG_AGO,
    cells,
    confirm,
    expect_sound,
    follow,
    ledger,
    overcharged,
    press,
    rows,
    signed,
)
from tests.browser.viewing import expect_move, key_for, stored
from tests.service.api.calling import segment

EXACT = "The match with this code or id"


def search(page, text):
    page.get_by_role("searchbox").fill(text)
    page.keyboard.press("Enter")


def test_one_box_takes_a_code_an_id_or_the_start_of_a_name_and_says_when_a_code_is_misheard(demo, visit):
    code = demo.http.get("/v1/matches/sim-demo-wuhan").json()["code"]
    page = visit(demo, refusals=[422])
    search(page, f"{code[:4]} {code[4:]}")
    expect(rows(page, EXACT)).to_contain_text(["sim-demo-wuhan"])
    search(page, "sim-demo-guandan-3")
    expect(rows(page, EXACT)).to_contain_text(["sim-demo-guandan-3"])
    search(page, code[:-1] + str(9 - int(code[-1])))
    expect(page.get_by_role("main")).to_contain_text("Ask the player to read it again")
    search(page, "模拟玩")
    follow(page, "模拟玩家11")
    expect(page).to_have_url(f"{demo.url}/#/players/player-11")


def test_the_address_holds_the_search_and_its_last_day_is_included(demo, visit):
    for day, game in enumerate(["guandan", "wuhan", "guandan", "guandan"]):
        overcharged(demo, "sought", f"sought-{day}", game=game, start=LONG_AGO + timedelta(days=day))
    page = visit(demo, phone=True)
    page.get_by_text("Filters").click()
    page.get_by_label("Room", exact=True).fill("sought")
    page.get_by_label("Game").select_option(label="Guandan")
    page.get_by_label("Verdict").select_option(label="Faulty")
    page.get_by_label("Last day").fill("2024-03-07")
    press(page, "Apply")
    expect(page).to_have_url(re.compile(r"\?room=sought&game=guandan&verdict=faulty&to=2024-03-07$"))
    page.reload()
    expect(rows(page, "Matches").locator("th")).to_have_text(["Guandan sought-2", "Guandan sought-0"])
    follow(page, "Today")
    follow(page, "Clear the filters")
    expect(page.get_by_role("heading", name="Latest matches")).to_be_visible()


def test_a_ledger_reads_on_to_its_end_and_the_dealing_is_checked_only_when_asked(demo, visit):
    entries = ledger(demo, "player-1", limit=1000, order="newest")["items"]
    assert len(entries) > 50
    page = visit(demo, "#/players/player-1")
    for shown in range(50, len(entries), 50):
        expect(rows(page, "Ledger")).to_have_count(shown)
        press(page, "Show more")
    expect(rows(page, "Ledger").locator("td:last-child")).to_have_text([signed(e["points"]) for e in entries])
    expect(page.get_by_role("button", name="Show more")).to_have_count(0)
    expect(page.get_by_text("Looked at")).to_have_count(0)
    press(page, "Check the dealing")
    text = demo.http.get("/v1/players/player-1/fairness").json()["text"]
    expect(page.get_by_role("main")).to_contain_text(text)


def test_markup_slashes_and_chinese_stay_text_and_work_in_links(demo, visit):
    odd = '/<img src=x>"牌/%2F?#&'
    match, room, player, name = (f"{kind}{odd}" for kind in ("m", "r", "p", "<b>名</b>" + "W" * 60))
    overcharged(demo, room, match, [player, "x1", "x2", "x3"])
    page = visit(demo, phone=True)
    title = page.get_by_role("heading", level=1)
    search(page, player)
    follow(page, "Open the ledger")
    expect(title).to_have_text(player)
    press(page, "Change the name")
    page.get_by_label("Display name").fill(name)
    confirm(page, "Save")
    expect(title).to_have_text(name)
    expect_sound(page)

    rows(page, "Ledger").filter(has_text="Server differed").get_by_role("link", name=match).click()
    press(page, "Open a dispute")
    page.get_by_label("What they say").fill(f"<script>alert(1)</script>\n{odd}")
    confirm(page, "Open the dispute")
    expect(page.locator("blockquote")).to_have_text(f"<script>alert(1)</script> {odd}")
    page.get_by_label("Note").fill(name)
    press(page, "Add the note")
    expect(page.locator(".timeline .written")).to_have_text(name)
    expect_sound(page)
    follow(page, room)
    expect(title).to_have_text(f"Room {room}")
    expect_sound(page)
    follow(page.get_by_role("main"), "Matches")
    expect(rows(page, "Matches")).to_contain_text([match])
    expect_sound(page)
    follow(page, name)
    press(page, "Erase the name")
    confirm(page, "Erase the name")
    expect(title).to_have_text(player)
    assert ledger(demo, player)["name"] is None


def test_one_server_bug_is_one_spike_that_leads_down_to_its_moves(demo, visit):
    spike = [overcharged(demo, "spiked", f"spiked-{number}") for number in range(3)]
    overcharged(demo, "spiked", "spiked-later", start=LONG_AGO + timedelta(days=9))
    page = visit(demo, "#/findings", dark=True)
    expect_sound(page)
    page.get_by_role("link", name="Wrong settlement").click()
    expect(page.get_by_role("link", name="Stop narrowing to Wrong settlement")).to_be_visible()
    page.get_by_label("Room", exact=True).fill("spiked")
    press(page, "Apply")
    expect(page.get_by_role("heading", name="4 findings")).to_be_visible()
    expect(page.locator(".histogram li")).to_have_count(10)
    tall, short = (bar.bounding_box()["height"] for bar in page.locator(".histogram .bar").all())
    assert tall == pytest.approx(3 * short, abs=2)
    follow(page, "5 Mar 2024: 3 findings")
    follow(page, "5 Mar 2024 21:00: 3 findings")
    expect(page.get_by_role("link", name="Stop narrowing to 5 Mar 2024 21:00")).to_be_visible()
    assert len(cells(page, "Findings")) == 3
    page.get_by_role("link", name=spike[0].match).click()
    expect_move(page, spike[0].seq)


def test_status_lists_what_waits_on_a_gap_and_retries_what_was_set_aside(demo, visit):
    events = records.match_of(match="gapped", room="held", deals=1)
    stored(demo, events[:4] + events[5:])
    failed = overcharged(demo, "held").match
    with closing(Database(demo.database_url)) as database:
        query = "UPDATE progress SET error = 'KeyError' FROM matches WHERE match_no = no AND match = %s"
        records.rows(database, query, failed)
    page = visit(demo, "#/status", phone=True)
    assert cells(page, "Waiting on a gap") == [["gapped", "held", "seq 5"]]
    assert cells(page, "Set aside") == [[failed, "held", "KeyError", "Retry"]]
    expect_sound(page)
    press(page, "Retry")
    expect(page.get_by_text("Queued again")).to_be_visible()
    assert demo.drain()["set_aside"] == 0
    press(page, "Refresh")
    expect(page.get_by_text("No match is set aside.")).to_be_visible()


def test_an_alert_leads_to_its_findings(demo, visit):
    page = visit(demo, "#/status")
    alert = page.get_by_role("table", name="Alerts", exact=True).locator("a[href*='room=cup']")
    expect(page.get_by_role("main")).to_contain_text("In room cup, “Wrong settlement” was found")
    alert.first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Findings")
    expect(page.get_by_role("main")).to_contain_text("sim-demo-cup")


@pytest.mark.parametrize(
    ("role", "sections", "on_a_room"),
    [
        ("viewer", ["Search", "Rooms", "Findings", "Status"], ["Matches", "Findings"]),
        (
            "auditor",
            ["Search", "Rooms", "Findings", "Disputes", "Re-scorings", "Collusion", "Status"],
            ["Matches", "Findings", "Re-score"],
        ),
    ],
)
def test_a_role_is_shown_only_what_it_may_use(demo, visit, role, sections, on_a_room):
    page = visit(demo, "#/rooms/88?tab=statements", key=key_for(demo, role))
    expect(page.locator(".page-head :is(a, button)")).to_have_text(on_a_room)
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(sections)
    expect(page.get_by_role("main").get_by_role("button")).to_have_count(0)
    page.goto(f"{demo.url}/#/matches/sim-demo-wuhan?seq=9")
    expect_move(page, 9)
    expect(page.get_by_role("button", name="Open a dispute")).to_have_count(int(role == "auditor"))
    page.goto(f"{demo.url}/#/import")
    expect(page.get_by_role("alert")).to_contain_text("Your key may not do this")


def test_an_operator_of_one_room_sees_that_room_alone_and_cannot_rename(demo, visit):
    key = demo.http.post("/v1/keys", json={"role": "operator", "rooms": ["66"]}).json()["key"]
    page = visit(demo, "#/rooms", key=key)
    expect(rows(page, "Rooms").locator("th")).to_have_text(["Room 66"])
    page.goto(f"{demo.url}/#/players/{segment('player-2')}")
    assert {room for _, _, _, room, *_ in cells(page, "Ledger")} == {"66"}
    expect(page.get_by_role("button", name="Change the name")).to_have_count(0)


def test_a_list_that_could_not_be_read_says_so_and_is_tried_again(demo, visit):
    page = visit(demo, "#/status", refusals=["net::ERR_FAILED"])
    page.route("**/v1/rooms?*", lambda route: route.abort(), times=1)
    follow(page, "Rooms")
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    press(page, "Try again")
    expect(page.get_by_role("link", name="Room 88")).to_be_visible()
