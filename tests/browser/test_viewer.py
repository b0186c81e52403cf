"""The replay viewer, for both games, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from events.games import GAME_NAMES
from projections.games import game_named
from tests.browser.chromium import axe_violations, overflows
from tests.browser.viewing import PLAYERS, address_of, expect_move, hands, pieces, stored
from tests.records import match_of, overpaid
from tests.service.api.calling import seqs_of

MARKUP = '<img src=x onerror="alert(1)">'


@pytest.fixture(scope="module")
def matches(service):
    """For each game, three deals in which seat 0 was once paid 50 too little."""
    made = {
        game: overpaid(match_of(game, 3, 3, match=f"{game}/一", players=PLAYERS))[0] for game in GAME_NAMES
    }
    return {game: stored(service, events) for game, events in made.items()}


@pytest.fixture(params=GAME_NAMES)
def match(request, matches):
    return matches[request.param]


def state_of(service, match, seq):
    route = address_of(match).removeprefix("#").removesuffix("?")
    return service.http.get(f"/v1{route}/state", params={"seq": seq}).json()


def test_stepping_needs_no_round_trip_and_shows_the_folds_hands(service, visit, match):
    page = visit(service, address_of(match))
    expect_move(page, 2)
    assert hands(page) == state_of(service, match, 2)["hands"]
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    for key in ["ArrowRight"] * 13 + ["ArrowLeft"]:
        page.keyboard.press(key)
    expect_move(page, 14)
    page.get_by_role("slider").fill("30")
    page.get_by_role("button", name="Next move").click()
    expect_move(page, 31)
    assert list(map(sorted, hands(page))) == list(map(sorted, state_of(service, match, 31)["hands"]))
    expect(page).to_have_url(re.compile(r"\?seq=31$"))
    # Chromium looks at the tab's icon whenever the address changes, and finds it in its cache.
    assert set(requests) <= {f"{service.url}/pages/icon.svg"}


def test_the_keyboard_jumps_by_trick_by_deal_and_to_a_finding(service, visit, match):
    deals, wrong = seqs_of(match, "dealt"), overpaid(match)[1]
    page = visit(service, address_of(match, "seq=10"))
    expect_move(page, 10)
    page.keyboard.press("ArrowDown")
    seq = int(page.locator(".move-list [aria-current]").get_attribute("data-seq"))
    table = state_of(service, match, seq)
    assert seq > 10 and (len(table["trick"]) == 1 if "trick" in table else match[seq - 1]["seat"] == 0)
    jumps = [
        ("]", deals[1]),
        ("ArrowLeft", deals[1] - 1),
        ("Home", 2),
        ("]", deals[1]),
        ("End", deals[2] - 1),
    ]
    for key, seq in [*jumps, ("[", deals[1]), ("n", wrong)]:
        page.keyboard.press(key)
        expect_move(page, seq)


def test_quick_presses_across_a_deals_boundary_all_count(service, visit, matches):
    match = matches["guandan"]
    second = seqs_of(match, "dealt")[1]
    page, held = visit(service, address_of(match, f"seq={second - 2}")), []
    expect_move(page, second - 2)
    page.route("**/frames?*", lambda route: held.append(route), times=1)
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    expect_move(page, second - 1)
    while not held:
        page.wait_for_timeout(20)
    held[0].continue_()
    expect_move(page, second + 4)


def test_on_a_short_phone_nothing_covers_the_slider(service, visit, match):
    page = visit(service, address_of(match, "seq=40"), phone=True)
    page.set_viewport_size({"width": 375, "height": 667})
    expect_move(page, 40)
    on_top = """(slider) => {
        const { x, y, width, height } = slider.getBoundingClientRect();
        return [2, height - 2].every((down) => document.elementFromPoint(x + width / 2, y + down) === slider);
    }"""
    assert page.get_by_role("slider").evaluate(on_top)


def test_the_address_holds_the_move_and_the_seat(service, visit, match):
    page = visit(service, address_of(match, "seq=2&seat=1"))
    expect_move(page, 2)
    dealt = state_of(service, match, 2)["hands"]
    assert hands(page) == [dealt[1], [], [], []]
    page.get_by_role("button", name="di").first.click()
    expect(page).to_have_url(re.compile(r"seq=2&seat=3$"))
    assert hands(page) == [dealt[3], [], [], []]
    page.get_by_label("All hands").check()
    expect(page).to_have_url(re.compile(r"seq=2&seat=3&hands=all$"))
    page.reload()
    expect_move(page, 2)
    assert hands(page) == [dealt[3], *dealt[:3]]


def test_a_wrong_settlement_shows_the_servers_figures_beside_the_rules(service, visit, match):
    seq = overpaid(match)[1]
    paid = match[seq - 1]["points"][0]
    page = visit(service, address_of(match))
    page.get_by_role("button", name="Next finding").click()
    expect(page.locator(".move-list [aria-current]")).to_contain_text("Wrong settlement")
    cells = page.get_by_role("table", name="Settlement").get_by_role("row", name="ann").get_by_role("cell")
    expect(cells).to_have_count(3)
    assert [int(text.replace("−", "-")) for text in cells.all_inner_texts()] == [paid + 50, paid, 50]
    expect(page.locator(".explanation")).to_contain_text("Seat 0 is owed 50 more.")
    expect(page.get_by_role("status")).to_contain_text("Wrong settlement")

    page.locator(".finding .rule-link").click()
    expect(page.get_by_role("dialog").get_by_role("heading", level=3)).to_be_visible()
    page.keyboard.press("Escape")

    totals = state_of(service, match, len(match))["totals"]
    shown = page.get_by_role("table", name="Points by deal").locator("tfoot td").all_inner_texts()
    assert [int(text.replace("−", "-").replace(",", "")) for text in shown] == totals
    expect(page.get_by_role("img", name="Running totals")).to_have_accessible_name(
        re.compile(re.escape(shown[0]))
    )
    page.get_by_role("button", name="Deal 3").click()
    expect(page.get_by_role("combobox", name="Deal")).to_have_value(str(seqs_of(match, "dealt")[2]))


def test_autoplay_runs_on_until_a_finding(service, visit, match):
    seq = overpaid(match)[1]
    page = visit(service, address_of(match, f"seq={seq - 6}"))
    page.get_by_label("Speed").select_option("8")
    page.get_by_role("button", name="Play", exact=True).click()
    expect_move(page, seq)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


@pytest.mark.parametrize("look", [{}, {"phone": True, "dark": True, "language": "zh"}], ids=["desk", "phone"])
def test_the_viewer_passes_axe_and_fits_its_window(service, visit, match, look):
    page = visit(service, address_of(match, "seq=40"), **look)
    expect_move(page, 40)
    for key in "2", "n", "?":
        page.keyboard.press(key)
        if key == "n":
            expect_move(page, overpaid(match)[1])
        assert axe_violations(page) == [] and not overflows(page)


def test_guandan_shows_wilds_tribute_and_the_order_of_going_out(service, visit, matches):
    match = matches["guandan"]
    paid = match[seqs_of(match, "tribute_paid")[0] - 1]
    page = visit(service, address_of(match, f"seq={paid['seq']}&seat={paid['seat']}&hands=all"))
    expect(page.locator(".spot.bottom")).to_contain_text(f"Tribute to{paid['to']}")
    assert pieces(page.locator(".spot.bottom")) == [paid["card"]]
    wild = state_of(service, match, paid["seq"])["wild"]
    assert (
        page.locator(".hand .wild").evaluate_all("all => all.map((card) => card.dataset.card)") == [wild] * 2
    )
    end = seqs_of(match, "dealt")[1] - 1
    first = state_of(service, match, end)["order"][0]
    page.goto(f"{service.url}/{address_of(match, f'seq={end}')}")
    expect(page.locator(".plate", has_text="1st")).to_contain_text(PLAYERS[first])


def test_wuhan_shows_discards_melds_and_multipliers(service, visit, matches):
    match = matches["wuhan"]
    claim = match[seqs_of(match, "claimed")[2] - 1]
    seat, table = claim["seat"], state_of(service, match, claim["seq"])
    page = visit(service, address_of(match, f"seq={claim['seq']}&seat={seat}"))
    expect(page.locator(".sitter.bottom")).to_contain_text(f"×{table['multipliers'][seat]}")
    assert pieces(page.locator(".bottom .melds")) == [
        tile for meld in table["melds"][seat] for tile in meld["tiles"]
    ]
    assert pieces(page.locator(".top .river")) == table["discards"][(seat + 2) % 4]


def test_why_not_judges_the_cards_picked(service, visit, matches):
    match = matches["guandan"]
    page = visit(service, address_of(match, f"seq=2&seat={match[2]['seat']}"))
    page.get_by_role("button", name="Why wouldn't it let me?").click()
    dialog = page.get_by_role("dialog")
    for card, verdict in (1, "The rules allow it."), (-1, "The rules don't allow it."):
        dialog.locator(".picker button").nth(card).click()
        dialog.get_by_role("button", name="Could these be played?").click()
        expect(dialog).to_contain_text(verdict)
    assert axe_violations(page) == []


def test_why_not_judges_a_win(service, visit, matches):
    match = matches["wuhan"]
    won = match[seqs_of(match, "won")[0] - 1]
    page = visit(service, address_of(match, f"seq={won['seq'] - 1}"))
    page.get_by_role("button", name="Why wouldn't it let me?").click()
    dialog = page.get_by_role("dialog")
    for seat, verdict in (won["seat"], "The rules allow it."), ((won["seat"] + 2) % 4, "don't allow"):
        dialog.get_by_label("Seat").select_option(str(seat))
        dialog.get_by_role("button", name="Was this allowed?").click()
        expect(dialog).to_contain_text(verdict)


def test_notes_are_listed_with_their_time_and_markup_stays_text(service, visit):
    events = match_of(match=MARKUP, room=MARKUP, players=[MARKUP, *PLAYERS[1:]], deals=1)[:5]
    notes = [(0, "auto_play"), (1, MARKUP), (0, "manual_play")]
    for seq, (seat, what) in enumerate(notes, 6):
        at = f"2026-03-01T13:00:0{seq}Z"
        events.append({"match": MARKUP, "seq": seq, "type": "noted", "seat": seat, "what": what, "at": at})
    stored(service, events)
    service.http.put("/v1/players/bo/name", json={"name": "<b>波</b>" * 12})
    page = visit(service, address_of(events, "seq=7"), phone=True)
    expect(page.locator("[data-seq='6']")).to_have_text(re.compile("auto-play on21:00:06"))
    for part in "h1", ".seat.bottom .plate", "[data-seq='7']", ".sentences":
        expect(page.locator(part)).to_contain_text(MARKUP)
    expect(page.locator(".seat.right .plate")).to_contain_text("<b>波</b>")
    assert page.locator("main img, main bdi *").count() == 0 and not overflows(page)
    expect(page.locator(".seat.bottom .plate")).to_contain_text("auto-play")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".seat.bottom .plate")).not_to_contain_text("auto-play")
    service.http.delete("/v1/players/bo/name")


@pytest.mark.parametrize("game", GAME_NAMES)
def test_every_kind_of_fault_can_be_stepped_through(service, visit, game):
    page = visit(service)
    for fault in game_named(game).faults:
        events = stored(service, match_of(game, 2, 2, fault=fault, match=f"{game}-{fault}"))
        page.goto(f"{service.url}/{address_of(events, 'seq=1')}")
        expect_move(page, 1)
        page.keyboard.press("n")
        expect(page.locator(".explanation .finding")).to_be_visible()
        assert "_" not in page.locator(".finding strong").inner_text()
        for key in ["ArrowRight"] * 3:
            page.keyboard.press(key)
        assert not re.search("undefined|null|NaN", page.get_by_role("main").text_content()), fault
