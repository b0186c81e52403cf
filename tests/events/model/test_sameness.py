"""A repeat is the same typed value, however it is written."""

import itertools

import pytest

from events.model.decode import load
from events.model.sameness import differing_field, fingerprint, fingerprints, foreign_field
from tests.events.samples import SAMPLES, event, started


def ended(**fields):
    return event("match_ended", **fields)


@pytest.mark.parametrize(
    ("a", "b", "field"),
    [
        (ended(at="2026-12-24T21:05:00+08:00"), ended(at="2026-12-24T13:05:00.000Z"), None),
        (event("settled", at="2026-12-24T21:05:00+08:00"), event("settled", at="2026-12-24T13:05:00Z"), None),
        (ended(meta={"a": {"x": 1, "y": 2}, "b": 2}), ended(meta={"b": 2, "a": {"y": 2, "x": 1}}), None),
        (event("settled", levels=None), event("settled"), None),
        (ended(at="2026-12-24T21:05:00Z"), ended(), "at"),
        (ended(meta={"a": 1}), ended(meta={"a": True}), "meta"),
        (ended(meta={"a": -1}), ended(meta={"a": -2}), "meta"),
        (ended(meta={}), ended(), "meta"),
        (ended(meta={"a": 1}), ended(meta={"a": 1.0}), "meta"),
        (ended(meta={"a": 2**70}), ended(meta={"a": 2**70 + 1}), "meta"),
        (ended(meta={"a": 2**70, "b": 1}), ended(meta={"b": 1, "a": 2**70}), None),
        (ended(meta={}, at="1950-01-01T08:00:00.5+08:00"), ended(meta={}, at="1950-01-01T00:00:00.5Z"), None),
        (ended(meta={}, at="2026-01-01T00:00:00.000001Z"), ended(meta={}, at="2026-01-01T00:00:00Z"), "at"),
        (event("settled", points=[-1, 1, -1, 1]), event("settled", points=[-2, 1, -1, 1]), "points"),
        (
            event("settled", points=[-1, 0, 0, 0], order=[0, 2], meta={"a": 1}),
            event("settled", points=[-2, 0, 0, 0], order=[0, 2], meta={"a": 1}),
            "points",
        ),
        (event("settled", levels=["2", "3"]), event("settled"), "levels"),
        (event("drew", seat=0, tile="E"), event("discarded", seat=0, tile="E"), "type"),
        (event("played", seat=0, cards=["S2", "H2"]), event("played", seat=0, cards=["H2", "S2"]), "cards"),
        (
            event("played", seat=0, cards=["S2"]),
            event("played", seat=0, cards=["S2"], **{"as": {"kind": "single"}}),
            "as",
        ),
        (started(), started("wuhan"), "game"),
    ],
)
def test_a_fingerprint_agrees_with_the_typed_comparison(a, b, field):
    a, b = load(a), load(b)
    assert differing_field(a, b) == differing_field(b, a) == field
    assert (fingerprint(a) == fingerprint(b)) == (field is None)
    assert list(fingerprints([a, b])) == [fingerprint(a), fingerprint(b)]


def test_no_two_small_settlements_share_a_fingerprint():
    events = [load(event("settled", points=points)) for points in itertools.product(range(-3, 4), repeat=4)]
    events += map(load, SAMPLES[:6])
    assert len(set(fingerprints(events))) == len(events)


@pytest.mark.parametrize(
    ("fields", "game", "field"),
    [
        (event("passed", seat=0), "guandan", None),
        (event("settled", points=[0, 0, 0, 0]), "wuhan", None),
        (event("passed", seat=0), "wuhan", "type"),
        (event("settled", points=[0, 0, 0, 0], order=[0, 2]), "wuhan", "order"),
        (event("dealt", hands=[None] * 4), "wuhan", "hands"),
        (started("wuhan"), "guandan", "game"),
    ],
)
def test_the_other_games_event_is_told_by_a_field(fields, game, field):
    assert foreign_field(load(fields), game) == field
