"""What inferring a room's options asks of a game: to score deals again without replaying their moves."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import combinations
from math import isqrt
from typing import Any, ClassVar, NamedTuple

from events.languages import Sentence
from events.model.types import Event, MatchStarted, Points

# Options by name, as a record gives them. None takes one back to its default.
Changes = dict[str, Any]
# Given the options so far, changes that are worth a try.
Proposer = Callable[[Any], Iterable[Changes]]

_COMMONEST = 6


class Record(NamedTuple):
    """A match, up to its first gap."""

    started: MatchStarted
    events: list[Event]


class Payment(NamedTuple):
    """What the server paid for a settlement, beside the game's own points for it, before the stake."""

    points: Points
    paid: Points
    funds: Points | None
    # Whether H2 to H4 apply: a quit, a void deal or an expiry takes only the stake.
    charged: bool

    def losses(self) -> Iterator[tuple[int, int]]:
        """What each seat owed that did not win, and what it lost. One that ran out of funds is left out."""
        for seat, (due, paid) in enumerate(zip(self.points, self.paid, strict=True)):
            if due <= 0 and not (self.funds and -paid >= self.funds[seat]):
                yield -due, -paid


class Scoring(NamedTuple):
    payments: tuple[Payment, ...]
    # How often the records disagree in anything but points, such as a level or the match's end.
    misses: int = 0


class Fitting(ABC):
    """The deals of some matches, each replayed once. A game's `fitting.py` names its own as `FITTING`."""

    # Options that a search leaves alone.
    unsearched: ClassVar[frozenset[str]] = frozenset()
    # Kinds of room that differ in too many options for a search to get from one to another by steps.
    # Each is searched apart, with its options held.
    families: ClassVar[Sequence[Changes]] = ({},)

    @abstractmethod
    def __init__(self, records: Sequence[Record]) -> None:
        """Each record's `match_started` has the options that its moves are replayed under."""

    @abstractmethod
    def score(self, options: Any) -> Scoring:
        """Every settlement that the server paid, under these `Options` less the stake, tax and fee."""

    @abstractmethod
    def proposers(self) -> list[Proposer]:
        """Sources of numbers from the data, and of options that only show together.

        The search itself tries each flag, choice and short range alone, and fits H1, H3 and H4.
        """

    @abstractmethod
    def likely_numbers(self, options: Any) -> Iterable[tuple[str, Any]]:
        """A few of the game's own numbers that might each, alone, explain what was paid."""

    def evidence(self, name: str, options: Any) -> Sentence | None:
        """What speaks for an option's value, where there is more to say than the findings that it spares."""
        return None


def fitting_of(game: str) -> type[Fitting]:
    fitting: type[Fitting] = import_module(f"projections.games.{game}.fitting").FITTING
    return fitting


def counted(count: int, one: str, many: str, zh: str) -> Sentence:
    """`1 deal` or `41 deals`."""
    return Sentence(f"{count:,} {one if count == 1 else many}", f"{count:,} {zh}")


def commonest(values: Iterable[Any], most: int) -> list[Any]:
    return [value for value, _ in Counter(values).most_common(most)]


def divisors(number: int) -> list[int]:
    number = min(number, 10**12)
    small = [each for each in range(1, isqrt(number) + 1) if number % each == 0]
    return sorted({*small, *(number // each for each in small)})


def stakes_and_fees(payments: Sequence[Payment], most: int) -> list[tuple[int, int]]:
    """The likeliest stakes, each with its fee: a loser pays the stake times what it owes, plus the fee."""
    losses = Counter(loss for each in payments if each.charged for loss in each.losses())
    plain = Counter(
        paid // due
        for each in payments
        if not each.charged
        for due, paid in zip(each.points, each.paid, strict=True)
        if due and paid % due == 0
    )
    # A small win is often not taxed.
    wins = Counter((-max(each.points), -max(each.paid)) for each in payments if each.charged)
    seen = [*commonest(losses, _COMMONEST), *sorted(losses)[:3], *commonest(wins, 3)]
    lines = dict.fromkeys([(1, 0)])
    for owed, lost in seen:
        stakes = (1, lost // owed if owed else 1, *commonest(plain, 2))
        lines |= dict.fromkeys((stake, lost - stake * owed) for stake in stakes)
    for (owed, lost), (other_owed, other_lost) in combinations(seen, 2):
        if owed != other_owed and (lost - other_lost) % (owed - other_owed) == 0:
            stake = (lost - other_lost) // (owed - other_owed)
            lines[stake, lost - stake * owed] = None
    votes = losses + wins

    def support(line: tuple[int, int]) -> int:
        stake, fee = line
        return plain[stake] + sum(votes[owed, stake * owed + fee] for owed in owings)

    owings = {owed for owed, _ in votes}
    return sorted(((stake, fee) for stake, fee in lines if stake > 0 <= fee), key=support, reverse=True)[
        :most
    ]
