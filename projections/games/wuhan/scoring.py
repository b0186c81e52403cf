"""What a win costs each player, as named factors (W18 to W24)."""

from functools import lru_cache
from math import prod
from typing import Any, NamedTuple

from msgspec import Struct

from events.model.types import Points
from projections.games.table import Settlement
from projections.games.wuhan.options import Options
from projections.games.wuhan.wins import HARD_FACTOR, Meld, Reading

# A seat's tally counts, in this order, what raises its multiplier.
TALLIED = ("opening", "claimed_kong", "added_kong", "concealed_kong", "red", "wild")
OPENINGS, CLAIMED_KONGS, ADDED_KONGS, CONCEALED_KONGS, REDS, WILDS = range(len(TALLIED))
# Only endless illegal kongs get near this, which is far above any cap. It keeps the figures printable.
MOST_DOUBLINGS = 20


class Factor(NamedTuple):
    """Multiply by `times` / `per`. `number` is how many patterns, kongs or tiles it stands for."""

    name: str
    rule: str
    times: int
    per: int = 1
    number: int = 1


class Product(NamedTuple):
    factors: tuple[Factor, ...]
    value: int


class Liability(NamedTuple):
    """The seat that pays for all, and the pattern whose case of W23 says so."""

    seat: int
    pattern: str


class Win(Struct, frozen=True, gc=False):
    """A winning hand and its price, kept so that they can be explained."""

    seat: int
    # The discarder or the robbed seat; None on a self-draw.
    giver: int | None
    # The concealed tiles with spaces between, the winning tile last: one string is the smallest form.
    hand: str
    melds: tuple[Meld, ...]
    wild: str
    reading: Reading
    multipliers: tuple[Product, ...]
    # What each seat owes before the cap; None for the winner.
    owed: tuple[Product | None, ...]
    liability: Liability | None
    options: Options


class DealSettlement(Settlement, kw_only=True, gc=False):
    """A deal that was won, drawn, or ended by a false win."""

    win: Win | None = None
    false_win: bool = False

    def report(self) -> dict[str, Any]:
        shown = Settlement.report(self)
        win = self.win
        shown["winner"] = self.winners[0] if self.winners else None
        shown["patterns"] = list(win.reading.patterns) if win else []
        shown["hard"] = win.reading.hard if win else False
        shown["liable"] = win.liability.seat if win and win.liability else None
        return shown


class QuitSettlement(Settlement, kw_only=True, gc=False):
    """A quit: `penalty` is before the stake, and 0 between deals (W25)."""

    penalty: int
    stake: int


def product(factors: list[Factor]) -> Product:
    return Product(tuple(factors), prod(f.times for f in factors) // prod(f.per for f in factors))


@lru_cache(maxsize=4096)
def multiplier(tally: tuple[int, ...], scoring: str, wild_kong: int) -> Product:
    """A player's multiplier (W18)."""
    factors = []
    for name, count, each in zip(TALLIED, tally, (2, 2, 2, 4, 2, wild_kong), strict=True):
        if count and name == "opening" and scoring == "kaikou":
            factors.append(Factor("opened", "W18", each))
        elif count:
            factors.append(Factor(name, "W18", each ** min(count, MOST_DOUBLINGS), number=count))
    return product(factors)


@lru_cache(maxsize=8192)
def owed(reading: Reading, winner: int, payer: int, self_draw: bool, gave: bool, dealer: bool) -> Product:
    """What one payer owes before the cap, given the `winner`'s and the `payer`'s multipliers (W19 to W21)."""
    patterns = reading.patterns
    factors = [
        Factor("big_base" if patterns else "small_base", "W19", reading.base, number=len(patterns)),
        Factor("winner", "W18", winner),
        Factor("payer", "W18", payer),
    ]
    if reading.hard:
        factors.append(Factor("hard", "W19", HARD_FACTOR))
    if not patterns:
        doubles = (("self_draw", self_draw), ("discarder", gave), ("dealer", dealer))
        factors += [Factor(name, "W20", 2) for name, applies in doubles if applies]
    elif gave:
        factors.append(Factor("robbed" if "robbed_kong" in patterns else "discarder", "W21", 3, per=2))
    elif self_draw and "after_kong" not in patterns and "last_round" not in patterns:
        factors.append(Factor("self_draw", "W21", 3, per=2))
    return product(factors)


def is_golden(win: Win) -> bool:
    """Whether all three owe more than the cap (W22)."""
    cap = win.options.cap
    return len([debt for debt in win.owed if debt and debt.value > cap]) == 3


def shares(win: Win) -> list[int]:
    """Each seat's capped share (W22)."""
    cap = win.options.cap
    capped = [0 if debt is None else debt.value if debt.value < cap else cap for debt in win.owed]
    if cap in capped and is_golden(win):
        return [win.options.golden if debt else 0 for debt in win.owed]
    return capped


def points(win: Win) -> Points:
    """What each seat gains or loses (W23, W24)."""
    paid = shares(win)
    total = sum(paid)
    if win.liability:
        paid = [0, 0, 0, 0]
        paid[win.liability.seat] = total
    paid[win.seat] = -total
    stake = win.options.stake
    return -paid[0] * stake, -paid[1] * stake, -paid[2] * stake, -paid[3] * stake
