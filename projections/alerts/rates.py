"""Whether a finding has become more common in the latest matches than chance allows."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, comb
from typing import NamedTuple

from msgspec import Struct

# The latest matches are tested again every few seconds, for each code, room and build, so this is strict.
BY_CHANCE = 1e-7
LEAST_RISE = 3
FEWEST_MATCHES = 3
# A jump is over once this many faulty matches were to be expected at its rate, and few came.
EXPECTED_TO_CLEAR = 12
FEWEST_TO_CLEAR = 20


class Played(NamedTuple):
    """One match, and how many of its deals had the finding."""

    deals: int
    found: int

    def is_faulty(self, mostly: bool) -> bool:
        return 2 * self.found > self.deals if mostly else self.found > 0


class Rate(Struct, frozen=True):
    matches: int
    faulty_matches: int
    deals: int
    faulty_deals: int

    @classmethod
    def of(cls, matches: Sequence[Played], mostly: bool) -> "Rate":
        return cls(
            len(matches),
            sum(match.is_faulty(mostly) for match in matches),
            sum(match.deals for match in matches),
            sum(match.found for match in matches),
        )

    @property
    def per_match(self) -> float:
        return self.faulty_matches / self.matches


class Jump(Struct, frozen=True):
    recent: Rate
    before: Rate
    # Whether a match counted as faulty only if most of its deals were.
    mostly: bool = False


def find_jump(latest: Sequence[Played], earlier: Sequence[Played] = ()) -> Jump | None:
    """The least likely run at the head of `latest`, which is newest first, against the rest and `earlier`.

    A match is the trial, since one bug tends to strike all of its deals or none. Where the background
    already touches most matches, those that are faulty in most of their deals can still tell.
    """
    return _jump(latest, earlier, mostly=False) or _jump(latest, earlier, mostly=True)


def _jump(latest: Sequence[Played], earlier: Sequence[Played], *, mostly: bool) -> Jump | None:
    everything = [*latest, *earlier]
    faulty = list(accumulate(match.is_faulty(mostly) for match in everything))
    runs = [
        (_chance(faulty[size - 1], size, faulty[-1], len(everything)), size)
        for size, match in enumerate(latest, 1)
        if match.is_faulty(mostly)
        and faulty[size - 1] >= FEWEST_MATCHES
        # Only a run well above the rest is worth the exact test.
        and faulty[size - 1] * (len(everything) - size) > 2 * (faulty[-1] - faulty[size - 1]) * size
    ]
    chance, size = min(runs, default=(1.0, 0))
    if chance > BY_CHANCE:
        return None
    recent, before = Rate.of(everything[:size], mostly), Rate.of(everything[size:], mostly)
    if recent.faulty_deals * before.deals < LEAST_RISE * before.faulty_deals * recent.deals:
        return None
    jump = Jump(recent, before, mostly)
    return None if has_passed(jump, latest) else jump


def has_passed(jump: Jump, latest: Sequence[Played]) -> bool:
    """Whether the newest matches have come three quarters of the way back."""
    high, low = jump.recent.per_match, jump.before.per_match
    size = max(FEWEST_TO_CLEAR, ceil(EXPECTED_TO_CLEAR / high))
    return len(latest) >= size and Rate.of(latest[:size], jump.mostly).per_match <= low + (high - low) / 4


def _chance(found: int, size: int, all_found: int, all_matches: int) -> float:
    """Fisher's exact test: that `size` matches, drawn at random, hold `found` or more of the faulty ones."""
    clean = all_matches - all_found
    term = comb(all_found, found) * comb(clean, size - found) / comb(all_matches, size)
    total = 0.0
    for count in range(found, min(size, all_found) + 1):
        total += term
        term *= (all_found - count) * (size - count) / ((count + 1) * (clean - size + count + 1))
    return total
