"""Dropping a room's old play, and what the pages then say of it."""

from playwright.sync_api import expect

from tests.browser.console.desk import (
    asked,
    cells,
    confirm,
    expect_sound,
    opened_case,
    overcharged,
    press,
)


def test_a_room_is_expired_after_a_dry_run_and_its_pages_say_so(demo, visit):
    old, disputed = (overcharged(demo, "retained", name) for name in ("retained-old", "retained-disputed"))
    decided = opened_case(demo, old)
    asked(demo, f"/v1/disputes/{decided}/uphold")
    opened_case(demo, disputed)
    link = asked(demo, f"/v1/matches/{old.match}/shares")["token"]
    demo.drain()

    page = visit(demo, "#/expiries")
    page.get_by_label("Last played before").fill("2025-01-01")
    page.get_by_label("Room", exact=True).fill("retained")
    expect_sound(page)
    press(page, "Start the dry run")
    assert [row[0] for row in cells(page, "Matches to drop")] == [old.match]
    assert [(row[0], row[-1]) for row in cells(page, "Matches kept")] == [
        (disputed.match, "it has an open dispute")
    ]
    expect_sound(page)
    press(page, "Approve")
    confirm(page, "Drop for good")
    assert [row[0] for row in cells(page, "Matches dropped")] == [old.match]

    for address in f"#/matches/{old.match}", f"#/shared/{link}":
        page = visit(demo, address, refusals=[410])
        expect(page.get_by_role("alert")).to_contain_text("This match's play has expired")
    expect(visit(demo, f"#/matches?q={old.match}").get_by_text("Play expired")).to_be_visible()
    page = visit(demo, f"#/disputes/{decided}")
    expect(page.get_by_text("This is the answer that was recorded")).to_be_visible()
    expect_sound(page)
    expect(page.get_by_role("alert")).to_have_count(0)
