"""Following a match as it is played, and watching one through a share link."""

import pytest
from playwright.sync_api import expect

from events.games import GAME_NAMES
from tests.browser.chromium import axe_violations
from tests.browser.viewing import PLAYERS, address_of, expect_move, hands, key_for, stored
from tests.records import match_of
from tests.service.api.calling import seqs_of


@pytest.mark.parametrize("game", GAME_NAMES)
def test_a_viewer_follows_as_a_spectator_and_picks_up_after_a_lost_connection(service, visit, game):
    events = match_of(game, 3, 2, match=f"live-{game}")
    second = seqs_of(events, "dealt")[1]
    stored(service, events[:10])
    offline = ["net::ERR_INTERNET_DISCONNECTED"]
    page = visit(service, address_of(events), key=key_for(service, "viewer"), refusals=offline)
    page.get_by_role("button", name="Follow live").click()
    stored(service, events[:20])
    expect_move(page, 20)
    expect(page.get_by_text("its hands and explanations stay hidden")).to_be_visible()
    assert hands(page) == [[]] * 4 and page.locator(".move-list li").count() == 19
    assert page.get_by_role("button", name="Share").count() == 0

    page.context.set_offline(True)
    expect(page.get_by_role("button", name="Reconnecting")).to_be_visible()
    stored(service, events[: second + 5])
    page.context.set_offline(False)
    expect_move(page, second + 5)
    assert hands(page) == [[]] * 4

    page.reload()
    expect(page.get_by_role("button", name="Live", exact=True)).to_be_visible()
    stored(service, events)
    expect_move(page, len(events))
    expect(page.get_by_role("button", name="Live", exact=True)).to_be_hidden()
    page.keyboard.press("Home")
    expect_move(page, second)
    assert all(hands(page))


def test_a_follower_behind_a_gap_is_told_so_and_goes_on_when_it_is_filled(service, visit):
    events = match_of(match="holed")
    stored(service, events[:10])
    page = visit(service, address_of(events, "live=1"))
    expect(page.get_by_role("button", name="Live", exact=True)).to_be_visible()
    stored(service, events[11:15])
    expect(page.get_by_role("button", name="Waiting for a move")).to_be_visible()
    expect(page.get_by_text("Move 11 has not arrived")).to_be_visible()
    stored(service, events[:15])
    expect_move(page, 15)
    expect(page.get_by_role("button", name="Live", exact=True)).to_be_visible()


def test_an_auditor_is_told_that_the_look_is_recorded_and_it_is_once(service, visit):
    events = match_of("wuhan", match="watched")
    stored(service, events[:10])
    page = visit(service, address_of(events, "live=1"), key=key_for(service, "auditor"))
    for seq in 11, 12:
        stored(service, events[:seq])
        expect_move(page, seq)
    expect(page.get_by_text("Your look at its hands is on record")).to_be_visible()
    assert all(hands(page)) and axe_violations(page) == []
    assert len(service.http.get("/v1/looks", params={"match": "watched"}).json()["items"]) == 1


def test_a_deal_that_cannot_be_fetched_says_so_and_can_be_tried_again(service, visit):
    events = stored(service, match_of(match="patchy"))
    page = visit(service, address_of(events), refusals=["net::ERR_INTERNET_DISCONNECTED"])
    expect_move(page, 2)
    page.context.set_offline(True)
    page.keyboard.press("]")
    expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    page.context.set_offline(False)
    page.get_by_role("button", name="Try again").click()
    expect_move(page, seqs_of(events, "dealt")[1])


def test_a_share_link_opens_at_the_same_move_with_no_key_and_no_names(service, visit):
    events = match_of("wuhan", match="told", players=[f"secret-{player}" for player in PLAYERS])
    second = seqs_of(events, "dealt")[1]
    stored(service, events[: second + 5])
    page = visit(service, address_of(events, "seq=12&seat=2"))
    page.get_by_role("button", name="Share").click()
    page.get_by_label("Hide the players' names").check()
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_role("textbox", name="Link").input_value().removeprefix(f"{service.url}/")
    assert axe_violations(page) == []

    stranger = visit(service, link, key=None, phone=True, refusals=[404])
    expect_move(stranger, 12)
    assert hands(stranger) == hands(page) and "secret" not in stranger.content()
    stranger.keyboard.press("End")
    expect_move(stranger, second - 1)
    expect(stranger.get_by_role("button", name="Next move")).to_be_disabled()
    assert axe_violations(stranger) == []
    stranger.goto(f"{service.url}/{link.replace('?', 'x?')}")
    expect(stranger.get_by_text("Ask whoever sent it for a new one")).to_be_visible()


def test_a_link_made_in_an_open_deal_promises_no_move_and_its_holder_is_never_asked_for_a_key(service, visit):
    events = match_of(match="withdrawn", deals=3)
    third = seqs_of(events, "dealt")[2]
    stored(service, events[: third + 5])
    page = visit(service, address_of(events, f"seq={third + 2}"))
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("the link can't show this move")
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_role("textbox", name="Link").input_value().removeprefix(f"{service.url}/")
    assert "seq" not in link.partition("?")[2]
    stranger = visit(service, link, key=None, refusals=[403])
    expect_move(stranger, 2)
    page.get_by_role("button", name="Withdraw").click()
    expect(page.get_by_role("textbox", name="Link")).to_have_count(0)
    stranger.keyboard.press("]")
    expect(stranger.get_by_role("alert")).to_have_text(
        "This link was withdrawnAsk whoever sent it for a new one."
    )
