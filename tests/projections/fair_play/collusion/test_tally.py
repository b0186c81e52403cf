"""Which choices are a player's own, and so go into a deal's tally."""

import pytest

from events.model.decode import load
from projections.fair_play.collusion.tally import GIVER_SHIFT, tally_deals
from projections.games import game_named
from projections.games.fair_play import MOST_FAVOURS, SITUATIONS, fair_play_of
from tests.records import match_of


def choosers(record):
    """The `n` of each move at which seat 1 has a choice tallied."""
    numbered = [event | {"seq": seq} for seq, event in enumerate(record, 1)]
    started, *events = (load({k: v for k, v in event.items() if k != "n"}) for event in numbered)
    return {
        numbered[seq - 1]["n"]
        for tally in tally_deals(started.game, game_named(started.game).table(started), events)
        for code, seq in zip(tally.codes(), tally.seqs(), strict=True)
        if code >> GIVER_SHIFT & 3 == 1
    }


def noted(record, notes):
    """With a note on seat 1 before each of these moves."""
    note = {"match": record[0]["match"], "type": "noted", "seat": 1}
    return [
        each
        for event in record
        for each in (*([note | {"what": notes[event["n"]]}] if event["n"] in notes else []), event)
    ]


@pytest.fixture(scope="module", params=["guandan", "wuhan"])
def record(request):
    events = [event for event in match_of(request.param, deals=3) if event["type"] != "noted"]
    return [event | {"n": place} for place, event in enumerate(events)]


def test_a_timeout_covers_one_turn_whether_noted_before_it_or_just_after(record):
    own = sorted(choosers(record))
    move = next(
        n for n in own[2:] if record[n - 2].get("seat") not in (1, None) and record[n + 1].get("seat") != 1
    )
    turn_begins = move - (record[move - 1]["seat"] == 1)
    for before in turn_begins, move:
        assert choosers(noted(record, {before: "timeout"})) == set(own) - {move}
    after = choosers(noted(record, {move + 1: "timeout"}))
    assert move not in after and len(after) >= len(own) - 2


@pytest.mark.parametrize(("gone", "back"), [("auto_play", "manual_play"), ("disconnected", "reconnected")])
def test_a_seat_that_is_away_chooses_nothing_until_it_is_back_however_many_deals_later(record, gone, back):
    own = sorted(choosers(record))
    first, last = own[1], own[-2]
    assert any(event["type"] == "dealt" for event in record[first:last])
    assert choosers(noted(record, {first: gone, last: back})) == {own[0], *own[-2:]}


def test_a_bad_deal_has_no_choices(record):
    dealt = record[1] | {"hands": [record[1]["hands"][0][1:], *record[1]["hands"][1:]]}
    second = next(event["n"] for event in record[2:] if event["type"] == "dealt")
    assert min(choosers(record)) < second < min(choosers([record[0], dealt, *record[2:]]))


def test_a_games_choices_fit_the_bits_that_a_tally_gives_them(record):
    started, *events = (
        load({k: v for k, v in event.items() if k != "n"} | {"seq": event["n"] + 1}) for event in record
    )
    game = fair_play_of(started.game)
    situations = {
        choice.situation for choice in game.choices(game_named(started.game).table(started), events)
    }
    assert 0 <= min(situations) < max(situations) < SITUATIONS and len(game.favours) <= MOST_FAVOURS
