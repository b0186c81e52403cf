"""From a room full of findings to a re-scoring under its real options."""

from playwright.sync_api import expect

from tests.browser.console.desk import cells, expect_sound, follow, press
from tests.browser.viewing import stored
from tests.projections.replay.inference.halls import events_of, room_under
from tests.records import overpaid

PATIENCE = 60_000


def test_the_inferred_options_lead_to_a_re_scoring_under_them(demo, visit):
    events, seq = overpaid(events_of(room_under("guandan", {"stake": 20, "table_fee": 3}, 4, room="fitted")))
    stored(demo, events)
    page = visit(demo, "#/inferences/new?room=fitted")
    press(page, "Infer")
    expect(page.get_by_role("heading", name="Guandan")).to_be_visible(timeout=PATIENCE)
    assert [row[:2] for row in cells(page, "Options")] == [
        ["Stake", "stake=20"],
        ["Table fee", "table_fee=3"],
    ]
    assert [row[0] for row in cells(page, "Findings that remain")] == [f"fitted-0 · Move {seq}"]
    expect_sound(page)
    follow(page, "Re-score with these options")
    with page.expect_response("**/v1/rescores") as started:
        press(page, "Start the dry run")
    asked = started.value.request.post_data_json
    assert (started.value.status, asked["room"], asked["game"]) == (201, "fitted", "guandan")
    assert asked["options"].items() >= {"stake": 20, "table_fee": 3}.items()
    assert "max_bomb" not in asked["options"]


def test_a_change_of_rules_offers_a_re_scoring_of_each_side(demo, visit):
    early, late = (room_under("wuhan", {"stake": n}, 4, 10 * n, room="changed") for n in (2, 5))
    stored(demo, events_of(early + late))
    inference = demo.http.post("/v1/inferences", json={"room": "changed"}).json()["id"]
    page = visit(demo, f"#/inferences/{inference}", phone=True, language="zh")
    expect(page.locator(".notice.warn")).to_contain_text("changed-50", timeout=PATIENCE)
    assert cells(page, "规则变更") == [["stake", "2", "5"]]
    assert "since=2026-03-03T14" in page.get_by_role("link", name="重算变更后的对局").get_attribute("href")
    expect_sound(page)
