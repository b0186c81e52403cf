"""Fitting Wuhan Mahjong's scoring: each win is kept as its showdown, and priced under other options."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import combinations, product
from math import gcd
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from events.games.wuhan.options import GOLDEN_MARGIN, Options
from events.games.wuhan.types import WuhanDealt, WuhanOptions
from events.languages import Sentence
from events.model.options import declared
from events.model.types import SEATS, Points
from projections.games import game_named
from projections.games.fitting import (
    Changes,
    Fitting,
    Payment,
    Proposer,
    Record,
    Scoring,
    commonest,
    counted,
    divisors,
    stakes_and_fees,
)
from projections.games.hall import NO_POINTS, by_seat
from projections.games.wuhan.scoring import (
    AFTER_OWING,
    Showdown,
    Win,
    doubling_wild,
    is_golden,
    points,
    price,
    shares,
)
from projections.games.wuhan.settlements import DealSettlement, QuitSettlement

# Together these set what each loser owes before the cap, and how the capped shares are multiplied.
_FACTORS = ("scoring", "wild_kong", "big_win_double", "pattern_base", "unopened_double", "wild_doubles")
_AFTER_OWING = AFTER_OWING | {"quit_penalty", "tax", "tax_from", "table_fee"}
_NO_CAP = 10**30
# How many of the commonest payments, and of the largest stakes that divide them, are looked at.
_USUAL = _STAKES = 6
_PAID_EXACTLY = Sentence("{} paid a share of exactly {:,}", "{}中有输家恰好付了 {:,} 分（未乘底分）")


class _Won(NamedTuple):
    showdown: Showdown
    paid: Points
    funds: Points | None


class _Share(NamedTuple):
    """What a loser owed before the cap, the least that any of the three did, and the share that it paid."""

    owed: int
    least: int
    paid: int


class WuhanFitting(Fitting):
    # A server that holds to a minimum logs no win under it, so no record speaks for one.
    unsearched = frozenset({"min_win"})

    def __init__(self, records: Sequence[Record]) -> None:
        self._wins: list[_Won] = []
        self._drawn: list[Payment] = []
        # Each seat that fled, and what was paid for it.
        self._fled: list[tuple[int, Points]] = []
        self._prices: dict[Options, list[Win]] = {}
        self._mixes: list[Changes] = []
        for started, events in records:
            endless = replace(started.options or WuhanOptions(), min_win=None, deals=None)
            table = game_named(started.game).table(replace(started, options=endless))
            table.cites_misreadings = False
            table.replay(events)
            funds = [event.funds for event in events if isinstance(event, WuhanDealt)]
            for each in table.settlements:
                if each.paid is None or not each.judged:
                    continue
                if isinstance(each, QuitSettlement) and each.fled and each.quit is not None:
                    self._fled.append((each.quit, each.paid))
                elif isinstance(each, DealSettlement) and each.showdown:
                    self._wins.append(_Won(each.showdown, each.paid, funds[each.deal - 1]))
                elif isinstance(each, DealSettlement) and not each.false_win:
                    self._drawn.append(Payment(NO_POINTS, each.paid, funds[each.deal - 1], charged=True))

    def score(self, options: Options) -> Scoring:
        wins = zip(self._priced(replace(options, stake=1)), self._wins, strict=True)
        won = (Payment(points(win), paid, funds, True) for win, (_, paid, funds) in wins)
        fled = (
            Payment(by_seat(-options.quit_penalty * (seat == quitter) for seat in SEATS), paid, None, False)
            for quitter, paid in self._fled
        )
        return Scoring((*won, *self._drawn, *fled))

    def proposers(self) -> list[Proposer]:
        return [self._factors, self._caps, self._penalties]

    def likely_numbers(self, options: Options) -> Iterator[tuple[str, Any]]:
        for changes in (*self._caps(options), *self._penalties(options)):
            yield from (
                (name, changes[name]) for name in ("cap", "golden", "quit_penalty") if name in changes
            )

    def evidence(self, name: str, options: Options) -> Sentence | None:
        if name not in ("cap", "golden"):
            return None
        figure, deals = getattr(options, name), 0
        for won in self._wins:
            win = price(won.showdown, options)
            paid = [share.paid for share in _shares_paid(win, won, options.stake, options.table_fee)]
            deals += figure in paid and figure in shares(win) and is_golden(win) == (name == "golden")
        return _PAID_EXACTLY.fill(counted(deals, "deal", "deals", "局"), figure) if deals else None

    def _factors(self, options: Options) -> list[Changes]:
        """Every mix of the factors, with the caps that it points to: a low cap hides them in most deals."""
        known, evident = declared(Options), self._evident_charges()
        for values in (
            () if self._mixes else product(*(known[name].values or (False, True) for name in _FACTORS))
        ):
            factors = dict(zip(_FACTORS, values, strict=True))
            uncapped = replace(options, **factors, stake=1, cap=_NO_CAP, golden=_NO_CAP)
            charges = dict.fromkeys([*stakes_and_fees(self.score(uncapped).payments, 1), *evident])
            wins = list(zip(self._priced(uncapped), self._wins, strict=True))
            fits = (
                _likeliest_caps([share for each in wins for share in _shares_paid(*each, stake, fee)])
                for stake, fee in charges
            )
            self._mixes.append(factors | max(fits, key=itemgetter(0))[1])
        return self._mixes

    def _evident_charges(self) -> list[tuple[int, int]]:
        """Stakes and fees that the payments show by themselves, for a room where the cap hides most."""
        payments = [won.paid for won in self._wins if not any(_ran_short(won, seat) for seat in SEATS)]
        usual = commonest((tuple(sorted(paid)) for paid in payments), _USUAL)
        fees = commonest((-min(each.paid) for each in self._drawn), 1) or _fees(usual)
        losses = Counter(-lost for paid in payments for lost in sorted(paid)[:3])
        # A wrong payment is seldom made twice.
        repeated = [lost for lost, count in losses.most_common() if count > 1]
        unit, fee = max(((_unit(lost - fee for lost in repeated), fee) for fee in fees), key=itemgetter(0))
        return [(stake, fee) for stake in (1, *divisors(unit)[-_STAKES:])]

    def _caps(self, options: Options) -> Iterator[Changes]:
        """W22, W30, W31. A cap shows as a share paid under what was owed, or as the largest one paid."""
        paid = self._shares(options, options.stake, options.table_fee)
        caps = commonest((share.paid for share in paid if share.paid < share.owed), 3)
        caps += sorted({share.paid for share in paid if share.paid == share.owed})[-1:]
        for cap in dict.fromkeys([options.cap, *caps, *_caps_below(paid)]):
            tops = commonest((share.paid for share in paid if share.least >= cap <= share.paid), 3)
            # With `sunshine` a share is the golden cap, or once or twice its margin more.
            goldens = [(top + extra * cap) // (1 + extra) for top in tops for extra in range(3)]
            for golden, sunshine, at_cap in product(dict.fromkeys([None, *goldens]), *[(False, True)] * 2):
                yield {"cap": cap, "golden": golden, "sunshine": sunshine, "golden_at_cap": at_cap}

    def _penalties(self, options: Options) -> Iterator[Changes]:
        """W25."""
        lost = commonest((-paid[seat] // options.stake for seat, paid in self._fled), 2)
        return ({"quit_penalty": penalty} for penalty in lost)

    def _shares(self, options: Options, stake: int, fee: int) -> list[_Share]:
        wins = zip(self._priced(options), self._wins, strict=True)
        return [share for win, won in wins for share in _shares_paid(win, won, stake, fee)]

    def _priced(self, options: Options) -> list[Win]:
        """What each loser owes is worked out once for all options that only come into play after that."""
        key = replace(options, **dict.fromkeys(_AFTER_OWING))
        if key not in self._prices:
            self._prices[key] = [price(won.showdown, options) for won in self._wins]
        return [replace(win, options=options) for win in self._prices[key]]


def _caps_below(shares_paid: list[_Share]) -> list[int]:
    """Where every deal is golden, the cap shows only in the golden cap's default, or in W31's margins."""
    usual = commonest((share.paid for share in shares_paid if share.paid < share.owed), 3)
    caps = [top - margin for top in usual[:2] for margin in GOLDEN_MARGIN.values()]
    for low, high in combinations(sorted(usual), 2):
        caps += [2 * low - high, (3 * low - high) // 2]
    highest = min((min(share.least - 1, share.paid) for share in shares_paid), default=0)
    return [cap for cap in (*caps, highest) if cap > 0]


def _likeliest_caps(shares_paid: list[_Share]) -> tuple[int, Changes]:
    """How many shares the best cap accounts for, and that cap with its golden cap."""

    def accounted(cap: int) -> tuple[int, int, int | None]:
        plain = sum(share.paid == min(share.owed, cap) for share in shares_paid if share.least <= cap)
        tops = Counter(share.paid for share in shares_paid if share.least > cap <= share.paid)
        golden, count = next(iter(tops.most_common(1)), (None, 0))
        return plain + count, cap, golden

    # Where nearly every deal is golden, the cap shows only as the largest share that was paid in full.
    caps = commonest((share.paid for share in shares_paid if share.least <= share.paid < share.owed), 4)
    caps += sorted({share.paid for share in shares_paid if share.paid == share.owed})[-2:]
    caps += _caps_below(shares_paid)
    count, cap, golden = max(map(accounted, dict.fromkeys(caps)), key=itemgetter(0), default=(0, None, None))
    return count, {"cap": cap, "golden": golden}


def _shares_paid(win: Win, won: _Won, stake: int, fee: int) -> Iterator[_Share]:
    """The shares that a payment shows, once the fee, the stake and W32 are taken out of it."""
    owed = {seat: debt.value for seat, debt in enumerate(win.owed) if debt}
    least, times = min(owed.values()), stake * (2 if doubling_wild(win) else 1)
    if win.liability:
        # One seat paid all three shares, which shows one only if they were alike.
        owed, times = {win.liability.seat: least}, 3 * times
    for seat, debt in owed.items():
        share, rest = divmod(-won.paid[seat] - fee, times)
        if share > 0 and not rest and not _ran_short(won, seat):
            yield _Share(debt, least, share)


def _unit(figures: Iterable[int]) -> int:
    """Their greatest common divisor, less any later figure that would leave none."""
    return reduce(lambda unit, figure: gcd(unit, figure) if gcd(unit, figure) > 1 else unit, figures, 0)


def _ran_short(won: _Won, seat: int) -> bool:
    return won.funds is not None and -won.paid[seat] >= won.funds[seat]


def _fees(payments: list[Points]) -> list[int]:
    """The house keeps four fees, and a tax that grows evenly with what the losers paid less their three."""
    taken = sorted((max(paid) - sum(paid), -sum(paid)) for paid in payments)
    fees = [kept // 4 for _, kept in taken[:1]]
    for (least, low), (most, high) in combinations(taken, 2):
        if 0 < high - low < most - least:
            rate = (high - low) / (most - least)
            fees.append(round((low - rate * least) / (4 - 3 * rate)))
    return [fee for fee in dict.fromkeys([*commonest(fees, 2), *fees[:1], 0]) if fee >= 0]


FITTING = WuhanFitting
