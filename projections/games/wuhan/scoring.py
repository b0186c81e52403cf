"""What a win costs each player, as named factors (W17 to W24, W27 to W32)."""

from functools import lru_cache
from math import prod
from typing import NamedTuple

from msgspec import Struct

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import WINDS
from events.model.types import SEATS, Points
from projections.games.wuhan.wins import Meld, Reading

# W19
SMALL_BASE = 1
PATTERN_BASE = 10
HARD_FACTOR = 2

# A seat's tally counts, in this order, what raises its multiplier.
TALLIED = ("opening", "claimed_kong", "added_kong", "concealed_kong", "red", "wild")
OPENINGS, CLAIMED_KONGS, ADDED_KONGS, CONCEALED_KONGS, REDS, WILDS = range(len(TALLIED))
# Only endless illegal kongs get near this, which is far above any cap. It keeps the figures printable.
MOST_DOUBLINGS = 20
# The options that `price` doesn't read: they come into play once it is known what each loser owes.
AFTER_OWING = frozenset({"cap", "golden", "golden_at_cap", "sunshine", "wild_doubles", "stake"})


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


class Showdown(Struct, frozen=True, array_like=True, gc=False):
    """A hand that wins by W11 to W16, and all else that its price turns on but the room's scoring."""

    seat: int
    # The discarder or the robbed seat; None on a self-draw.
    giver: int | None
    dealer: int
    # The concealed tiles with spaces between, the winning tile last: one string is the smallest form.
    hand: str
    melds: tuple[Meld, ...]
    wild: str
    # The wild of the match's previous `dealt`.
    last_wild: str | None
    # The best hard reading, the best soft one, or both.
    readings: tuple[Reading, ...]
    tallies: tuple[tuple[int, ...], ...]
    # Whether the discarder of an `all_claimed` win was ready (W23); None if that turns on an unknown hand.
    giver_ready: bool | None


class Win(Struct, frozen=True, gc=False):
    """A showdown at one room's price."""

    showdown: Showdown
    reading: Reading
    multipliers: tuple[Product, ...]
    # What each seat owes before the cap; None for the winner.
    owed: tuple[Product | None, ...]
    liability: Liability | None
    options: Options


def product(factors: list[Factor]) -> Product:
    return Product(tuple(factors), prod(f.times for f in factors) // prod(f.per for f in factors))


def base(reading: Reading, pattern_base: str) -> int:
    """W19, W28."""
    count = len(reading.patterns)
    if not count:
        return SMALL_BASE
    return PATTERN_BASE << count - 1 if pattern_base == "double" else PATTERN_BASE * count


def counting(readings: tuple[Reading, ...], pattern_base: str) -> Reading:
    """The reading that counts (W17)."""
    if len(readings) == 1:
        return readings[0]
    return max(readings, key=lambda r: (base(r, pattern_base) * HARD_FACTOR**r.hard, len(r.patterns)))


# The products that are remembered below share a few hundred factors.
_factor = lru_cache(maxsize=1024)(Factor)


@lru_cache(maxsize=4096)
def multiplier(tally: tuple[int, ...], scoring: str, wild_kong: int) -> Product:
    """A player's multiplier (W18)."""
    factors = []
    for name, count, each in zip(TALLIED, tally, (2, 2, 2, 4, 2, wild_kong), strict=True):
        if count and name == "opening" and scoring == "kaikou":
            factors.append(_factor("opened", "W18", each))
        elif count:
            factors.append(_factor(name, "W18", each ** min(count, MOST_DOUBLINGS), number=count))
    return product(factors)


@lru_cache(maxsize=8192)
def owed(
    reading: Reading,
    winner: int,
    payer: int,
    self_draw: bool,
    gave: bool,
    dealer: bool,
    variants: tuple[str, bool, bool],
) -> Product:
    """What one payer owes before the cap, given the `winner`'s and the `payer`'s multipliers (W19 to W21)."""
    pattern_base, big_win_double, unopened_double = variants
    patterns, figure = reading.patterns, base(reading, pattern_base)
    rule = "W19" if figure == base(reading, "add") else "W28"
    factors = [
        _factor("big_base" if patterns else "small_base", rule, figure, number=len(patterns)),
        _factor("winner", "W18", winner),
        _factor("payer", "W18", payer),
    ]
    if reading.hard:
        factors.append(_factor("hard", "W19", HARD_FACTOR))
    more = ("W28", 2, 1) if big_win_double else ("W21", 3, 2)
    if not patterns:
        doubles = (("self_draw", self_draw), ("discarder", gave), ("dealer", dealer))
        factors += [_factor(name, "W20", 2) for name, applies in doubles if applies]
    elif gave:
        factors.append(_factor("robbed" if "robbed_kong" in patterns else "discarder", *more))
    elif self_draw and "after_kong" not in patterns and "last_round" not in patterns:
        factors.append(_factor("self_draw", *more))
    if unopened_double and payer == 1:
        factors.append(_factor("unopened", "W29", 2))
    return product(factors)


def liability(showdown: Showdown, patterns: tuple[str, ...]) -> Liability | None:
    """W23: the first case that applies decides."""
    giver = showdown.giver
    if "one_suit" in patterns:
        givers = [meld.giver for meld in showdown.melds if meld.giver is not None]
        # The winner's own discard, claimed illegally, counts as nobody's.
        if len(givers) > 2 and givers[2] != showdown.seat:
            return Liability(givers[2], "one_suit")
    if giver is not None and "all_claimed" in patterns:
        return None if showdown.giver_ready else Liability(giver, "all_claimed")
    if giver is not None and "robbed_kong" in patterns:
        return Liability(giver, "robbed_kong")
    return None


def price(showdown: Showdown, options: Options) -> Win:
    """The win with all its factors."""
    seat, giver, dealer = showdown.seat, showdown.giver, showdown.dealer
    reading = counting(showdown.readings, options.pattern_base)
    each = tuple([multiplier(tally, options.scoring, options.wild_kong) for tally in showdown.tallies])
    own, drew = each[seat].value, giver is None
    variants = options.pattern_base, options.big_win_double, options.unopened_double
    debts = [
        None
        if payer == seat
        else owed(reading, own, each[payer].value, drew, payer == giver, dealer in (seat, payer), variants)
        for payer in SEATS
    ]
    liable = liability(showdown, reading.patterns) if reading.patterns else None
    return Win(showdown, reading, each, tuple(debts), liable, options)


def short_of_minimum(win: Win) -> tuple[int, int] | None:
    """The seat that owes least, and how much, if that is under `min_win` (W27)."""
    least, payer = min((debt.value, seat) for seat, debt in enumerate(win.owed) if debt)
    return (payer, least) if least < win.options.min_win else None


def liability_unknown(win: Win) -> bool:
    """Whether W23 turns on an unknown hand."""
    liable = win.liability
    return liable is not None and liable.pattern == "all_claimed" and win.showdown.giver_ready is None


def is_golden(win: Win) -> bool:
    """Whether all three owe more than the cap (W22), or with `golden_at_cap` no less (W30)."""
    least = min([debt.value for debt in win.owed if debt])
    return least > win.options.cap or (win.options.golden_at_cap and least == win.options.cap)


def sunshine(win: Win) -> list[int]:
    """What each seat pays on top of the golden cap, for having no opening (W31)."""
    options, tallies = win.options, win.showdown.tallies
    shut = [bool(debt) and not tally[OPENINGS] for debt, tally in zip(win.owed, tallies, strict=True)]
    more = (options.golden - options.cap) * (2 if sum(shut) == 3 else 1) if options.sunshine else 0
    return [more * unopened for unopened in shut]


def shares(win: Win) -> list[int]:
    """Each seat's capped share (W22, W31)."""
    cap, golden = win.options.cap, win.options.golden
    capped = [0 if debt is None else debt.value if debt.value < cap else cap for debt in win.owed]
    if cap in capped and is_golden(win):
        return [golden + more if debt else 0 for debt, more in zip(win.owed, sunshine(win), strict=True)]
    return capped


def doubling_wild(win: Win) -> str | None:
    """Why this deal's wild doubles every payment, if it does: `repeat` or `wind` (W32)."""
    doubles, showdown = win.options.wild_doubles, win.showdown
    if doubles in ("repeat", "either") and showdown.wild == showdown.last_wild:
        return "repeat"
    return "wind" if doubles in ("wind", "either") and showdown.wild in WINDS else None


def points(win: Win) -> Points:
    """What each seat gains or loses (W23, W32, W24)."""
    paid = shares(win)
    total = sum(paid)
    if win.liability:
        paid = [0, 0, 0, 0]
        paid[win.liability.seat] = total
    paid[win.showdown.seat] = -total
    times = -win.options.stake * (2 if doubling_wild(win) else 1)
    return paid[0] * times, paid[1] * times, paid[2] * times, paid[3] * times
