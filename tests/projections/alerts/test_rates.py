"""A jump in a finding's rate is told from its steady background."""

from math import comb
from random import Random

import pytest

from projections.alerts.rates import Played, _chance, find_jump, has_passed


def matches(*runs, deals=4):
    """Oldest first, as "F" for a faulty match and "." for a clean one; given back newest first."""
    return [Played(deals, int(mark == "F")) for mark in "".join(runs)][::-1]


def test_the_chance_is_fishers():
    exact = sum(comb(9, k) * comb(31, 10 - k) for k in range(6, 10)) / comb(40, 10)
    assert _chance(6, 10, 9, 40) == pytest.approx(exact)


def test_a_run_of_faults_after_clean_play_is_a_jump():
    jump = find_jump(matches("." * 30, "F", "." * 30, "FFFF.FFFFF"))
    assert (jump.recent.faulty_deals, jump.recent.deals) == (9, 40)
    assert (jump.before.faulty_deals, jump.before.deals) == (1, 244)


def test_a_new_build_is_held_against_earlier_ones():
    assert find_jump(matches("F" * 10)) is None
    assert find_jump(matches("F" * 10), matches("." * 40)).before.matches == 40
    assert find_jump(matches("F" * 10), matches("F" * 40)) is None


def test_a_jump_shows_above_a_background_that_touches_every_match():
    background, release = [Played(10, 1)] * 100, [Played(10, 10)] * 8
    jump = find_jump(release + background)
    assert (jump.recent.faulty_deals, jump.before.faulty_deals) == (80, 100)
    assert has_passed(jump, background[:20] + release + background)


def test_one_wrecked_match_is_no_jump():
    assert find_jump([Played(50, 50), *matches("." * 1000)]) is None


def test_longer_matches_at_the_same_rate_for_each_deal_are_no_jump():
    assert find_jump(matches("F" * 30, deals=20), matches(("." * 19 + "F") * 20, deals=1)) is None


@pytest.mark.parametrize("rate", [0.005, 0.05, 0.3, 0.9])
def test_a_steady_background_never_jumps(rate):
    random = Random(rate)
    history = matches("".join("F" if random.random() < rate else "." for _ in range(1500)))
    assert [start for start in range(0, 1500, 5) if find_jump(history[start : start + 500])] == []


def test_a_jump_passes_once_play_is_clean_again_and_is_not_found_after_that():
    history = "." * 60 + "F" * 10
    jump = find_jump(matches(history))
    assert not has_passed(jump, matches(history, "." * 10))
    assert has_passed(jump, matches(history, "." * 20))
    assert find_jump(matches(history, "." * 20)) is None
