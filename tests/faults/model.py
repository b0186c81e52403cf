"""What each balance and due should be after play and corrections. It shares no code with the ledger."""

from dataclasses import dataclass, field
from itertools import count

NOTHING = (0, 0, 0, 0)
_clock = count(1)


def added(*figures):
    return tuple(map(sum, zip(NOTHING, *figures, strict=True)))


def less(left, right):
    return tuple(a - b for a, b in zip(left, right, strict=True))


def worth(points, options):
    """A deal's points under a stake, a tax and a fee (H1, H3, H4)."""
    staked = [figure * options.get("stake", 1) for figure in points]
    taxed = [figure - max(figure, 0) * options.get("tax", 0) // 1000 for figure in staked]
    return tuple(figure - options.get("table_fee", 0) for figure in taxed)


@dataclass
class Layer:
    """One standing correction of a unit."""

    reason: str
    due: tuple
    posted: tuple
    options: dict
    by_hand: bool
    # Made as the unit was first scored, by an earlier decision.
    follows: bool


@dataclass
class Unit:
    # What the rules give under the recorded options, and what the server paid.
    base: tuple
    paid: tuple
    # For a stray payment, the deal that it repeats.
    repeats: int | None = None
    layers: list = field(default_factory=list)
    moved_at: int = field(default_factory=lambda: next(_clock))

    @property
    def top(self):
        return self.layers[-1] if self.layers else Layer("", self.base, NOTHING, {}, False, False)

    @property
    def balance(self):
        return added(self.paid, *(layer.posted for layer in self.layers))

    def by_the_rules(self, overrides):
        """Its due and its options, with these on top of its latest."""
        options = {} if self.repeats else self.top.options | overrides
        return worth(self.base, options), options

    def would_change(self, due, options, by_hand=False):
        return (due, due, options, by_hand) != (
            self.balance,
            self.top.due,
            self.top.options,
            self.top.by_hand,
        )

    def correct(self, reason, due, options, by_hand=False, follows=False):
        self.layers.append(Layer(reason, due, less(due, self.balance), options, by_hand, follows))
        self.moved_at = next(_clock)


class Match:
    """`facts` give, by `seq`, ("closes", points), or ("pays" or "repeats", unit, points)."""

    def __init__(self, events, facts):
        self.events, self.facts = events, facts
        self.id, self.game, self.players = (events[0][name] for name in ("match", "game", "players"))
        self.sent, self.through = set(), 0
        self.units, self.onward, self.void = {}, {}, None

    def receive(self, seqs):
        self.sent.update(seqs)
        while self.through + 1 in self.sent:
            self.through += 1
            match self.facts.get(self.through):
                case ("closes", points):
                    self._add(Unit(points, points))
                case ("repeats", deal, points):
                    self._add(Unit(NOTHING, points, deal))
                case ("pays", deal, points) if points != self.units[deal].base:
                    self._pay(self.units[deal], points)

    def _add(self, unit):
        self.units[self.through] = unit
        for reason, options in () if unit.repeats else self.onward.items():
            unit.correct(reason, *unit.by_the_rules(options), follows=True)
        if self.void:
            unit.correct(self.void, NOTHING, {})

    def _pay(self, unit, points):
        """A decision that was taken before the deal was played counts its payment in, however late."""
        difference, unit.paid, unit.moved_at = less(points, unit.paid), points, next(_clock)
        rescored = [layer for layer in unit.layers if layer.reason != self.void]
        if rescored and rescored[-1].follows:
            rescored[0].posted = less(rescored[0].posted, difference)
        elif self.void:
            unit.top.posted = less(unit.top.posted, difference)

    def covered(self, seq):
        return [unit for at, unit in self.units.items() if seq in (None, at, unit.repeats)]

    def uphold(self, reason, seq, points):
        for unit in self.covered(seq):
            if points and unit is self.units[seq]:
                scoring = tuple(points), unit.top.options, True
            elif unit.top.by_hand and unit is not self.units.get(seq):
                continue
            else:
                scoring = unit.by_the_rules({})
            if unit.would_change(*scoring):
                unit.correct(reason, *scoring)

    def make_void(self, reason):
        self.void = reason
        for unit in self.units.values():
            unit.correct(reason, NOTHING, {})

    def may_reverse(self, reason):
        return not any(layer.reason == reason for unit in self.units.values() for layer in unit.layers[:-1])

    def reverse(self, reason):
        self.onward.pop(reason, None)
        self.void = None if self.void == reason else self.void
        for unit in self.units.values():
            if unit.top.reason == reason:
                unit.layers.pop()
                unit.moved_at = next(_clock)


class DryRun:
    """A re-scoring of some matches, as they stood when it was made."""

    def __init__(self, matches, options):
        self.options, self.made_at = options, next(_clock)
        found = ((match, self._changing(match.units.values())) for match in matches if not match.void)
        self.plans = [
            (match, units, max(match.units, default=0)) for match, units in found if units or options
        ]

    def _changing(self, units):
        return [u for u in units if not u.top.by_hand and u.would_change(*u.by_the_rules(self.options))]

    def is_stale(self):
        return any(match.void or has_moved(units, self.made_at) for match, units, _ in self.plans)

    def approve(self, reason):
        for match, units, last in self.plans:
            later = [unit for seq, unit in match.units.items() if seq > last and not unit.repeats]
            for unit in units + self._changing(later if self.options else []):
                unit.correct(reason, *unit.by_the_rules(self.options))
            if self.options:
                match.onward[reason] = self.options


def now():
    return next(_clock)


def has_moved(units, since):
    return any(unit.moved_at > since for unit in units)


def figures(matches, player):
    """The player's balance and due from play."""
    seated = [(match.players.index(player), match) for match in matches if player in match.players]
    units = [(seat, unit) for seat, match in seated for unit in match.units.values()]
    return sum(unit.balance[seat] for seat, unit in units), sum(unit.top.due[seat] for seat, unit in units)
