"""The points that a server would pay for a win if it got one rule wrong, so that a finding can cite it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from events.games.wuhan.options import Options
from events.model.options import declared
from events.model.types import SEATS, Points
from projections.games.wuhan.scoring import (
    AFTER_OWING,
    TALLIED,
    Liability,
    Win,
    doubling_wild,
    points,
    price,
    product,
    shares,
)
from projections.games.wuhan.wins import Reading

Slips = Iterator[tuple[str, Win]]


def misreadings(win: Win, paid: Points) -> Iterator[tuple[str, Points]]:
    """The likeliest first, since two slips can come to the same points. `paid` is before tax and fee."""
    for slips in (_caps(win, paid), _liabilities(win), _factors(win), _stakes(win, paid), _variants(win)):
        for rule, misread in slips:
            yield rule, points(misread)


def _under(win: Win, **options: Any) -> Win:
    """The win with other values for some of the options in `AFTER_OWING`."""
    return replace(win, options=replace(win.options, **options))


def _caps(win: Win, paid: Points) -> Slips:
    """No cap, no golden cap, or the figure that some seat paid in place of either."""
    options, most = win.options, max(debt.value for debt in win.owed if debt)
    if most < options.cap:
        return
    yield "W22", _under(win, cap=most + 1)
    yield "W22", _under(win, golden=options.cap)
    times = options.stake * (2 if doubling_wild(win) else 1) * (3 if win.liability else 1)
    for figure in {-lost // times for lost in paid if lost < 0}:
        yield "W22", _under(win, golden=figure)
        yield "W22", _under(win, cap=figure, golden=figure + options.golden - options.cap)


def _liabilities(win: Win) -> Slips:
    """Nobody liable, or the wrong seat."""
    yield "W23", replace(win, liability=None)
    for seat in SEATS:
        if seat != win.showdown.seat:
            yield "W23", replace(win, liability=Liability(seat, ""))


def _factors(win: Win) -> Slips:
    """Something that should have counted is left out."""
    showdown, (patterns, hard) = win.showdown, win.reading
    for name, rule in sorted({(f.name, f.rule) for debt in win.owed if debt for f in debt.factors[3:]}):
        owed = [debt and product([f for f in debt.factors if f.name != name]) for debt in win.owed]
        yield "W13" if name == "hard" else rule, replace(win, owed=tuple(owed))
    for fewer in combinations(patterns, len(patterns) - 1) if patterns else ():
        yield "W15", price(replace(showdown, readings=(Reading(fewer, hard),)), win.options)
    for kind in range(len(TALLIED)):
        having = tuple(seat for seat in SEATS if showdown.tallies[seat][kind])
        for seats in {having, *((seat,) for seat in having)} - {()}:
            tallies = [
                (*tally[:kind], 0, *tally[kind + 1 :]) if seat in seats else tally
                for seat, tally in enumerate(showdown.tallies)
            ]
            yield "W18", price(replace(showdown, tallies=tuple(tallies)), win.options)


def _stakes(win: Win, paid: Points) -> Slips:
    """The stake that the winner's figure suggests."""
    unit = sum(shares(win)) * (2 if doubling_wild(win) else 1)
    if (stake := paid[win.showdown.seat] // unit) > 0:
        yield "W24", _under(win, stake=stake)


def _variants(win: Win) -> Slips:
    """A soft win is paid as hard, or another table's scoring is used."""
    if not win.reading.hard:
        yield "W13", price(replace(win.showdown, readings=(win.reading._replace(hard=True),)), win.options)
    for name, rule, options in _other_scorings(win.options):
        yield rule, replace(win, options=options) if name in AFTER_OWING else price(win.showdown, options)


@lru_cache(maxsize=64)
def _other_scorings(options: Options) -> list[tuple[str, str, Options]]:
    """Each flag or choice of scoring, with its rule, at each of its other values."""
    return [
        (name, option.rule, replace(options, **{name: value}))
        for name, option in declared(Options).items()
        if option.bears_on == "scoring"
        for value in ((True, False) if option.kind == "flag" else option.values)
        if value != getattr(options, name)
    ]
