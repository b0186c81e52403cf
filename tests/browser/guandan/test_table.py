"""The Guandan table in a real browser: a received card, and how a play is laid out."""

import pytest

from tests.browser.chromium import overflows
from tests.browser.viewing import PLAYERS, address_of, expect_move, pieces, stored
from tests.projections.games.guandan.seated import hands

# The cards of a hand whose rank is not what shows at the place where it is drawn.
COVERED = """(hand) => [...hand.querySelectorAll("[data-card]")].filter((card) => {
    const { left, top, width, height } = card.getBoundingClientRect();
    return document.elementFromPoint(left + width * 0.22, top + height * 0.2)?.closest(".card") !== card;
}).map((card) => card.dataset.card)"""


@pytest.fixture(scope="module")
def match(service):
    start = {"levels": ["7", "2"], "order": [0, 1, 2]}
    bodies = [
        {"type": "match_started", "game": "guandan", "room": "r", "players": PLAYERS, "start": start},
        {"type": "dealt", "hands": hands("S9 HR", "", "", "HR H7 S7 C9 D6 S5")},
        {"type": "tribute_paid", "seat": 3, "to": 0, "card": "HR"},
        {"type": "tribute_returned", "seat": 0, "to": 3, "card": "S9"},
        {"type": "played", "seat": 3, "cards": ["H7", "S7", "C9", "D6", "S5"]},
    ]
    return stored(service, [{"match": "laid-out", "seq": seq, **body} for seq, body in enumerate(bodies, 1)])


@pytest.mark.parametrize("phone", [False, True])
def test_a_received_card_hides_no_neighbour_and_a_run_reads_upwards(service, visit, match, phone):
    page = visit(service, address_of(match, "seq=3"), phone=phone, language="zh" if phone else "en")
    for seq in (3, 4):
        expect_move(page, seq)
        assert page.locator(".hand:has(.received)").evaluate(COVERED) == []
        page.keyboard.press("ArrowRight")
    expect_move(page, 5)
    assert pieces(page.locator(".felt .play")) == ["S5", "D6", "S7", "H7", "C9"]
    assert not overflows(page)
