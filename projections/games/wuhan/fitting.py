"""Fitting Wuhan Mahjong's scoring: each win is kept as its showdown, and priced under other options."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from operator import itemgetter
from typing import Any, NamedTuple

from msgspec.structs import replace

from events.games.wuhan.options import Options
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
    stakes_and_fees,
)
from projections.games.hall import NO_POINTS, by_seat
from projections.games.wuhan.scoring import Showdown, Win, doubling_wild, is_golden, points, price, shares
from projections.games.wuhan.settlements import DealSettlement, QuitSettlement

# Together these set what each loser owes before the cap, and how the capped shares are multiplied.
_FACTORS = ("scoring", "wild_kong", "big_win_double", "pattern_base", "unopened_double", "wild_doubles")
_AFTER_OWING: tuple[str, ...] = ("cap", "golden", "golden_at_cap", "sunshine", "wild_doubles", "quit_penalty")
_AFTER_OWING += ("stake", "tax", "tax_from", "table_fee")
_NO_CAP = 10**30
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
        known = declared(Options)
        for values in (
            () if self._mixes else product(*(known[name].values or (False, True) for name in _FACTORS))
        ):
            factors = dict(zip(_FACTORS, values, strict=True))
            uncapped = replace(options, **factors, stake=1, cap=_NO_CAP, golden=_NO_CAP)
            [(stake, fee)] = stakes_and_fees(self.score(uncapped).payments, 1)
            self._mixes.append(factors | _likeliest_caps(self._shares(uncapped, stake, fee)))
        return self._mixes

    def _caps(self, options: Options) -> Iterator[Changes]:
        """W22, W30, W31. A cap shows as a share paid under what was owed, or as the largest one paid."""
        paid = self._shares(options, options.stake, options.table_fee)
        caps = commonest((share.paid for share in paid if share.paid < share.owed), 3)
        caps += sorted({share.paid for share in paid if share.paid == share.owed})[-1:]
        for cap in dict.fromkeys([options.cap, *caps]):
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


def _likeliest_caps(shares_paid: list[_Share]) -> Changes:
    """The cap, with its golden cap, that accounts for most shares."""

    def accounted(cap: int) -> tuple[int, int, int | None]:
        plain = sum(share.paid == min(share.owed, cap) for share in shares_paid if share.least <= cap)
        tops = Counter(share.paid for share in shares_paid if share.least > cap <= share.paid)
        golden, count = next(iter(tops.most_common(1)), (None, 0))
        return plain + count, cap, golden

    # Where nearly every deal is golden, the cap shows only as the largest share that was paid in full.
    caps = commonest((share.paid for share in shares_paid if share.least <= share.paid < share.owed), 4)
    caps += sorted({share.paid for share in shares_paid if share.paid == share.owed})[-2:]
    _, cap, golden = max(map(accounted, caps), key=itemgetter(0), default=(0, None, None))
    return {"cap": cap, "golden": golden}


def _shares_paid(win: Win, won: _Won, stake: int, fee: int) -> Iterator[_Share]:
    """The shares that a payment shows, once the fee, the stake and W32 are taken out of it."""
    owed = {seat: debt.value for seat, debt in enumerate(win.owed) if debt}
    least, times = min(owed.values()), stake * (2 if doubling_wild(win) else 1)
    if win.liability:
        # One seat paid all three shares, which shows one only if they were alike.
        owed, times = {win.liability.seat: least}, 3 * times
    for seat, debt in owed.items():
        share, rest = divmod(-won.paid[seat] - fee, times)
        if share > 0 and not rest and not (won.funds and -won.paid[seat] >= won.funds[seat]):
            yield _Share(debt, least, share)


FITTING = WuhanFitting
