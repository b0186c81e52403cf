"""The table as it is shown, whole and to one seat."""

from functools import partial

import pytest

from projections.games.wuhan import GAME
from tests.projections.games.wuhan.seated import Seated, ready, tiles


def test_the_whole_table_shows_hands_melds_waits_and_the_last_discard():
    view = ready().view
    assert view["hands"][1] == tiles("123m 55m 45678p")
    assert view["melds"][1] == [{"kind": "pung", "tiles": ["9m"] * 3, "from": 0, "claimed": "9m"}]
    assert view["discards"] == [[], ["1p"], [], []]
    assert view["waits"] == [[], ["3p", "6p", "9p", "S"], [], []]
    assert (view["turn"], view["last_discard"]) == (2, {"seat": 1, "tile": "1p"})
    assert (view["wild"], view["kong_tiles"], view["tiles_left"]) == ("S", ["C"], 82)


@pytest.mark.parametrize("seats", [[1], []])
def test_a_seat_sees_no_other_hand_concealed_kong_draw_or_wait_and_no_wall(seats):
    at = Seated()
    at.deal("1111m", front="1p", back="9p")
    at.kong(0, "concealed", "1m")
    assert "1m" not in repr(at.table.view(seats))
    at.draw(0, "9p")
    view = at.table.view(seats)
    assert [hand is not None for hand in view["hands"]] == [seat in seats for seat in range(4)]
    assert not any(tile in repr(view) for tile in ("1m", "9p", "1p"))
    assert (view["hand_sizes"], view["waits"][0]) == ([11, 13, 13, 13], None)
    own = at.table.view([0])
    assert (own["melds"][0][0]["tiles"], own["drawn"]["tile"], own["wall"]) == (["1m"] * 4, "9p", None)


def test_the_final_table_stays_until_the_next_deal():
    at = ready()
    at.throw(2, "9p")
    before = at.view
    at.win(1)
    won = {"seat": 1, "tile": "9p", "from": 2}
    assert at.view == {**before, "in_deal": False, "turn": None, "won": won, "totals": [-8, 20, -8, -4]}


def test_an_empty_table_has_the_same_keys():
    assert Seated().view.keys() == ready().view.keys()


def test_events_are_redacted_like_the_table():
    dealt = {"type": "dealt", "hands": [["1m"], ["2m"], ["3m"], ["4m"]], "wall": ["5m"], "meta": {"seed": 1}}
    assert GAME.redact(dealt, [1]) == {"type": "dealt", "hands": [None, ["2m"], None, None]}
    for event, hidden in [
        ({"type": "drew"}, True),
        ({"type": "kong_declared", "kind": "concealed"}, True),
        ({"type": "kong_declared", "kind": "added"}, False),
        ({"type": "discarded"}, False),
    ]:
        event |= {"seat": 0, "tile": "1m"}
        assert GAME.redact(event, [0]) == event
        assert GAME.redact(event, [1])["tile"] == (None if hidden else "1m")


@pytest.mark.parametrize("seats", [[0], []])
def test_a_view_is_the_same_whatever_the_hidden_tiles_are(seats):
    """Seat 1 is ready in one deal and far from it in the other, and seat 2's kong and draws differ."""
    views = []
    for hand, kong, drawn in ("123m 456p 78p 55m", "3p", "9p"), ("147m 259p 24s WW", "8m", "6m"):
        at, seen = Seated(), []
        own = "9m 111222333s EEN"
        at.deal(f"{own} N", f"99m 1p {hand}", f"{kong} " * 4 + "2p", front=f"{drawn}", back=drawn)
        for move in (
            partial(at.discard, 0, "9m"),
            partial(at.claim, 1, "pung", "99m"),
            partial(at.discard, 1, "1p"),
            partial(at.draw, 2, drawn),
            partial(at.kong, 2, "concealed", kong),
            partial(at.draw, 2, drawn),
            partial(at.discard, 2, "2p"),
        ):
            assert move() is None
            seen.append(at.table.view(seats))
        views.append((seen, at.view))
    assert views[0][0] == views[1][0]
    assert views[0][1]["waits"] != views[1][1]["waits"]
