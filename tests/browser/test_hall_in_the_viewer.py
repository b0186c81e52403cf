"""What a hall adds to a match, and what was done about it since, on the viewer, Search and Findings."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.browser.console.desk import asked, cells, expect_sound, follow, opened_case, overcharged, rows
from tests.browser.viewing import PLAYERS, address_of, expect_move, key_for, stored
from tests.records import match_of
from tests.service.api.calling import seqs_of, started


def test_tax_fee_unpaid_a_stray_payment_and_an_expiry_all_show(service, visit):
    events = match_of(
        options={"stake": 100, "tax": 50, "table_fee": 3}, match="hall", players=PLAYERS, deals=1
    )
    paid = seqs_of(events, "settled")[0]
    events = events[:paid]
    events[1]["funds"] = [50] * 4
    events[-1].pop("points")
    events.append({"match": "hall", "seq": paid + 1, "type": "settled", "points": [7, -7, 0, 0]})
    events.append({"match": "hall", "seq": paid + 2, "type": "match_ended", "expired": True})
    page = visit(service, address_of(stored(service, events), f"seq={paid}"), phone=True)
    assert sorted(row[1:] for row in cells(page, "Included"))[-1] == ["–", "2", "3"]
    expect(page.get_by_role("table", name="Included").locator("thead")).to_have_text(
        "IncludedUnpaidTaxTable fee"
    )
    expect_sound(page)
    page.get_by_role("button", name="stray payment").click()
    expect_move(page, paid + 1)
    assert cells(page, "Settlement")[1][1:] == ["0", "−7", "+7"]
    page.keyboard.press("End")
    expect(page.locator(".explanation")).to_contain_text("Time runs out")


def test_search_finds_a_sitting_and_two_players_and_the_viewer_leads_on(service, visit):
    for hour, players in enumerate(["pqrs", "prqt"], 1):
        at = f"2026-03-01T0{hour}:00:00Z"
        stored(service, [started(f"evening-{hour}", "88", players, sitting="eve/1", at=at)])
    page = visit(service, "#/matches?q=eve/1")
    follow(page, "Sitting eve/1")
    expect(rows(page, "Matches")).to_contain_text(["evening-2", "evening-1"])
    page.goto(f"{service.url}/#/matches?q=p&other_player=s")
    expect(rows(page, "Matches")).to_contain_text(["evening-1"])
    expect(rows(page, "Matches")).to_have_count(1)
    follow(page, "Guandan")
    follow(page, "Next match")
    expect(page.get_by_role("navigation", name="Sitting")).to_have_text(
        "Sitting eve/1: match 2 of 2Previous match"
    )


def test_after_a_refund_no_page_says_that_points_are_owed(service, visit):
    table = overcharged(service, "refunded")
    case = opened_case(service, table)
    asked(service, f"/v1/disputes/{case}/uphold")
    note = f"Put right by Dispute {case}"
    page = visit(service, f"#/matches?q={case}")
    expect(page.get_by_role("link", name=f"Dispute {case}")).to_be_visible()
    page = visit(service, "#/matches?room=refunded", key=key_for(service, "viewer"))
    expect(rows(page, "Matches")).to_contain_text([note])
    page.goto(f"{service.url}/#/matches/{table.match}?seq={table.seq}")
    expect(page.locator(".explanation")).to_contain_text(note)
    expect(page.locator(".explanation")).not_to_contain_text("Owed")
    expect(page.locator(".explanation")).not_to_contain_text("Seat 0 is owed")
    expect_sound(page)
    page.goto(f"{service.url}/#/findings?room=refunded")
    expect(rows(page, "Findings")).to_contain_text([note])
    follow(page, "Not yet put right")
    expect(page.get_by_text("None fits these filters")).to_be_visible()


def test_a_rooms_count_leads_to_the_findings_counted_though_the_room_is_in_another_zone(service, visit):
    overcharged(service, "ny", start=datetime(2023, 3, 4, 20, tzinfo=UTC))
    service.http.put("/v1/rooms/ny", json={"time_zone": "America/New_York"})
    page = visit(service, "#/findings?from=2023-03-05&to=2023-03-05")
    follow(page, "Room ny 1")
    expect(page.get_by_role("link", name="Days as in Asia/Shanghai")).to_be_visible()
    expect(rows(page, "Findings")).to_have_count(1)
