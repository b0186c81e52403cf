"""Fitting Guandan's levels and points: a deal is kept as its finishing order, and scored by the table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from math import gcd
from typing import Any, NamedTuple

from msgspec.structs import replace

from events.games.guandan.cards import LEVELS
from events.games.guandan.options import Options
from events.games.guandan.types import GuandanDealt, GuandanMove, GuandanOptions, GuandanStarted
from events.model.options import declared
from events.model.types import Event, Points
from projections.games.fitting import (
    Changes,
    Fitting,
    Payment,
    Proposer,
    Record,
    Scoring,
    commonest,
    divisors,
)
from projections.games.guandan.scoring import QUIT_PACKS
from projections.games.guandan.settlements import DealSettlement
from projections.games.guandan.table import GuandanTable

# Under these no match ends before its record does, so every deal shows its order.
_ENDLESS = GuandanOptions(rising=False, tribute=False, passes="implied")
# The winner's partner came second, third or last.
RESULTS = range(3)
_UNKNOWN_HANDS = (None, None, None, None)
# A deal after the match's end makes a finding of its every move.
_OUT_OF_PLACE = 3


class _Finish(NamedTuple):
    order: tuple[int, ...]
    seq: int


class _Outline(NamedTuple):
    """A match without its moves, and the funds of each deal by its number."""

    started: GuandanStarted
    steps: list[Event | _Finish]
    funds: dict[int, Points | None]


class _CountingTable(GuandanTable):
    """Counts every disagreement but that of points, also where one event has several."""

    def __init__(self, started: GuandanStarted) -> None:
        super().__init__(started)
        self.misses, self.cites_misreadings = 0, False

    def find(self, event: Event, code: str, rule: str, reason: str, /, **facts: Any) -> None:
        self.misses += _OUT_OF_PLACE if code == "out_of_place" else reason != "wrong_points"


class GuandanFitting(Fitting):
    # Each option that a preset sets is fitted by itself.
    unsearched = frozenset({"preset"})
    # Any level is right where nobody rises (G31), so that would always pass for a step forward.
    families = ({"rising": True}, {"rising": False, "room_kind": "per_deal"})

    def __init__(self, records: Sequence[Record]) -> None:
        self._outlines: list[_Outline] = []
        # By the winners' result: what a winner got and a loser lost, in deals that nobody ran short in.
        self._paid: dict[int, list[tuple[int, int]]] = defaultdict(list)
        self._quitters_lost: list[int] = []
        self._lengths: list[int] = []
        for record in records:
            self._outline(record)

    def _outline(self, record: Record) -> None:
        assert isinstance(record.started, GuandanStarted)
        table = _CountingTable(replace(record.started, options=_ENDLESS))
        table.replay(record.events)
        deals = [each for each in table.settlements if isinstance(each, DealSettlement)]
        dealt = [event for event in record.events if isinstance(event, GuandanDealt)]
        funds = {number: event.funds for number, event in enumerate(dealt, 1)}
        steps: list[Event | _Finish] = [_Finish(deal.order, deal.seq) for deal in deals]
        steps += [replace(event, hands=_UNKNOWN_HANDS, funds=None) for event in dealt]
        steps += [event for event in record.events if not isinstance(event, GuandanMove | GuandanDealt)]
        self._outlines.append(_Outline(record.started, sorted(steps, key=lambda step: step.seq), funds))
        self._lengths += [deal.deal for deal in deals[-1:]]
        self._quitters_lost += [-s.paid[s.quit] for s in table.settlements if s.paid and s.quit is not None]
        for deal in deals:
            had, first = funds[deal.deal], deal.order[0]
            if deal.paid and not (
                had and any(-paid >= has for paid, has in zip(deal.paid, had, strict=True))
            ):
                self._paid[deal.score().result].append((deal.paid[first], -deal.paid[first ^ 1]))

    def score(self, options: Options) -> Scoring:
        recorded = GuandanOptions(**{name: getattr(options, name) for name in declared(Options)})
        recorded = replace(recorded, stake=1, tax=0, table_fee=0)
        payments, misses = [], 0
        for started, steps, funds in self._outlines:
            table = _CountingTable(replace(started, options=recorded))
            for step in steps:
                if not isinstance(step, _Finish):
                    table.apply(step)
                elif table.in_deal:
                    table.finish_deal(*step)
            misses += table.misses
            for each in table.settlements:
                if each.paid:
                    played = isinstance(each, DealSettlement)
                    payments.append(
                        Payment(each.points, each.paid, funds[each.deal] if played else None, played)
                    )
        return Scoring(tuple(payments), misses)

    def proposers(self) -> list[Proposer]:
        return [
            *(partial(self._gains, place) for place in RESULTS),
            self._goals,
            self._formats,
            self._stakes,
            self._limits,
        ]

    def likely_numbers(self, options: Options) -> Iterator[tuple[str, Any]]:
        for changes in (
            *self._formats(options),
            *(each for at in RESULTS for each in self._gains(at, options)),
        ):
            yield from (
                (name, changes[name]) for name in ("pack", "deal_points", "gains") if changes.get(name)
            )

    def _gains(self, place: int, options: Options) -> Iterator[Changes]:
        """G21. More than all the levels is the same as all of them."""
        for gain in range(len(LEVELS)):
            yield {"gains": (*options.gains[:place], gain, *options.gains[place + 1 :])}

    def _goals(self, options: Options) -> Iterator[Changes]:
        """G23."""
        known = declared(Options)
        for goal, needs in product(known["goal"].values, known["pass_needs"].values):
            yield {"goal": goal, "pass_needs": needs}

    def _formats(self, options: Options) -> Iterator[Changes]:
        """Points by the levels (G24), by a pack (G27) or by a deal's result (G30), with the stake in them."""
        by_levels: Changes = {"room_kind": None, "pack": None, "deal_points": None}
        yield by_levels
        if options.deal_points and max(options.deal_points) < len(LEVELS):
            yield by_levels | {"gains": options.deal_points}
        usual = {result: commonest(paid, 1)[0] for result, paid in self._paid.items()}
        every = [pair for paid in self._paid.values() for pair in paid]
        fee = next(iter(commonest((lost for got, lost in every if got == -lost), 1)), 0)
        packs = commonest((lost - fee for _, lost in every if lost > fee), 2)
        packs += commonest((lost // QUIT_PACKS for lost in self._quitters_lost if lost > 0), 1)
        # The pack may only ever be paid because the deals ran out (G29).
        for pack, deals in product(packs or [1], dict.fromkeys([options.deals, *self._deal_limits()])):
            yield by_levels | {"room_kind": "whole_match", "pack": pack, "deals": deals}
        for fee in _fees(list(usual.values())):
            figures = [usual[result][1] - fee if result in usual else 0 for result in RESULTS]
            for stake in {1, gcd(*figures) or 1}:
                yield by_levels | {"deal_points": tuple(figure // stake for figure in figures)}

    def _stakes(self, options: Options) -> Iterator[Changes]:
        """The same points for a deal, under another stake. Only quits tell them apart."""
        if options.room_kind == "whole_match" and options.pack:
            yield from ({"pack": pack} for pack in divisors(options.pack * options.stake))
        elif options.deal_points:
            figures = [figure * options.stake for figure in options.deal_points]
            for stake in divisors(gcd(*figures)):
                yield {"deal_points": tuple(figure // stake for figure in figures)}

    def _limits(self, options: Options) -> Iterator[Changes]:
        """H5, and G23's tries: a team can fail only as often as a match has deals."""
        longest = max(self._lengths, default=1)
        yield from ({"deals": deals} for deals in self._deal_limits())
        yield from ({"goal_tries": tries} for tries in (None, *range(1, min(longest, len(LEVELS)) + 1)))

    def _deal_limits(self) -> list[int | None]:
        return [None, max(self._lengths, default=1), *commonest(self._lengths, 1)]


def _fees(paid: list[tuple[int, int]]) -> list[int]:
    """A loser loses two fees and the tax more than a winner gets, and the tax grows evenly with the win."""
    if not paid:
        return []
    (least, low), *_, (most, high) = sorted((lost, lost - got) for got, lost in paid * 2)
    rate = min(max((high - low) / (most - least), 0), 1) if most > least else 0
    fee = round((low - rate * least) / (2 - rate))
    return sorted({each for each in (0, low // 2, *range(fee - 2, fee + 3)) if 0 <= 2 * each <= low})


FITTING = GuandanFitting
