"""Importing record files that are dropped on a page or chosen."""

import json

from playwright.sync_api import expect

from tests.browser.console.desk import cells, expect_sound, follow, press
from tests.browser.viewing import expect_move
from tests.events.games.guandan.njupt_client import capture, simulated_deals
from tests.records import match_of, written

DROPPED = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def choose(page, *files):
    page.get_by_label("Drop record files here").set_input_files(files)


def test_a_file_dropped_on_any_page_waits_for_the_word_and_is_stored_once(demo, visit):
    events = match_of(match="dropped", room="imported", deals=1)
    file = ["昨晚 <1>.jsonl", "\n".join(map(json.dumps, events))]
    page = visit(demo, "#/status")
    expect(page.get_by_role("heading", name="Status")).to_be_visible()
    page.evaluate(DROPPED, file)
    expect(page.locator(".files li")).to_contain_text([file[0]])
    assert demo.http.get("/v1/matches/dropped").status_code == 404
    press(page, "Import")
    expect(page.locator(".figures .large")).to_have_text([str(len(events)), "0", "1"])
    expect_sound(page)
    page.evaluate(DROPPED, file)
    press(page, "Import")
    expect(page.get_by_role("heading", name="Nothing new")).to_be_visible()
    follow(page, "dropped")
    expect_move(page, 2)


def test_every_problem_is_shown_with_its_file_line_and_field_and_nothing_is_stored(demo, visit, tmp_path):
    good, bad = (match_of(match=name, room="imported", deals=1) for name in ("good", "bad"))
    bad[2]["seat"], bad[4]["seq"] = 7, "<five>"
    page = visit(demo, "#/import", phone=True, refusals=[422])
    choose(page, written(tmp_path / "good.jsonl", good), written(tmp_path / "坏.jsonl", bad))
    press(page, "Import")
    assert [place for *place, _ in cells(page, "Problems")] == [
        ["坏.jsonl", "3", "seat"],
        ["坏.jsonl", "5", "seq"],
    ]
    assert demo.http.get("/v1/matches/good").status_code == 404
    expect_sound(page)
    press(page, "Take 坏.jsonl off the list")
    press(page, "Import")
    expect(page.get_by_role("link", name="good")).to_be_visible()


def test_times_with_no_zone_bring_up_the_zones_field_and_notices_are_shown(demo, visit, tmp_path):
    sheet = tmp_path / "evening.csv"
    sheet.write_text(
        "match,seq,type,at,game,room,players,备注\n"
        "zoneless,1,match_started,2024-03-05 21:00:00,guandan,imported,a b c d,试玩\n"
        "zoneless,2,match_ended,2024-03-05 21:01:00,,,,\n",
        encoding="utf-8",
    )
    page = visit(demo, "#/import", refusals=[422])
    choose(page, sheet)
    press(page, "Import")
    expect(page.get_by_label("Time zone", exact=True)).to_be_focused()
    assert [row[-1] for row in cells(page, "Problems")] == [
        "Its times state no zone. Fill in Time zone above, and import again."
    ]
    page.get_by_label("Time zone", exact=True).fill("+09:00")
    press(page, "Import")
    expect(page.locator(".notice.warn")).to_contain_text("ignored the column '备注'")
    assert demo.http.get("/v1/matches/zoneless").json()["started_at"].startswith("2024-03-05T12:00:00")


def test_a_foreign_log_takes_its_room_and_players_from_the_form(demo, visit, tmp_path):
    log, text = tmp_path / "client.log", capture(simulated_deals(1)[:1], 0)
    log.write_bytes(text if isinstance(text, bytes) else text.encode())
    page = visit(demo, "#/import")
    choose(page, log)
    page.get_by_text("if the file has none").click()
    page.get_by_label("Room", exact=True).fill("foreign")
    page.get_by_label("Players").fill("甲，乙, 丙、丁")
    press(page, "Import")
    expect(page.get_by_role("heading", name="Imported")).to_be_visible()
    [match] = demo.http.get("/v1/matches?room=foreign").json()["items"]
    assert match["players"] == ["甲", "乙", "丙", "丁"]


def test_two_files_of_one_name_are_both_imported_with_the_options_typed(demo, visit):
    page = visit(demo, "#/import")
    expect(page.get_by_role("heading", name="Import records")).to_be_visible()
    for match in ("monday", "next tuesday", "monday"):
        started = {"match": match, "seq": 1, "type": "match_started", "game": "wuhan", "room": "namesakes"}
        page.evaluate(DROPPED, ["log.jsonl", json.dumps(started | {"players": list("abcd")})])
    page.get_by_text("if the file has none").click()
    page.get_by_label("Game options").fill("--option cap=80 --option stake=5")
    press(page, "Import")
    expect(page.locator(".names a")).to_have_text(["monday", "next tuesday"])
    assert demo.http.get("/v1/matches/monday/events").json()["items"][0]["options"] == {"cap": 80, "stake": 5}
