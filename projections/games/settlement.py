"""What the rules give for a deal, a quit or an expiry, in any game."""

from typing import Any

from msgspec import Struct

from events.model.types import Points
from projections.games.hall import NO_POINTS, Terms, by_seat, charged


class Settlement(Struct, kw_only=True, omit_defaults=True, gc=False):
    """A game's subclass adds how the rules got there. Every field must survive a trip through JSON."""

    seq: int
    deal: int
    # What each player sees, after all of H1 to H4.
    points: Points
    # The rule that sets the points.
    rule: str
    winners: tuple[int, ...] = ()
    quit: int | None = None
    void: bool = False
    expired: bool = False
    # False where an unknown hand kept the rules from giving points: the server's stand.
    judged: bool = True
    # These four are None unless the deal had funds, or its room a tax or a fee. No figure is below zero.
    terms: Terms | None = None
    unpaid: Points | None = None
    tax: Points | None = None
    fee: Points | None = None
    # Where the server's `settled` came, its points, and the rule that explains why they are wrong.
    settled_seq: int | None = None
    paid: Points | None = None
    misread: str | None = None

    def charge(self, terms: Terms) -> None:
        """Apply H2 to H4."""
        result = charged(terms)
        self.terms, self.points = terms, result.points
        self.unpaid, self.tax, self.fee = result.unpaid, result.tax, result.fee

    @property
    def gross(self) -> Points:
        """The game's own points, times the stake."""
        return self.terms.gross if self.terms else self.points

    @property
    def before_charges(self) -> Points:
        """The points after short funds, and before the tax and the fee."""
        return by_seat(map(sum, zip(self.points, self.tax or NO_POINTS, self.fee or NO_POINTS, strict=True)))

    def report(self) -> dict[str, Any]:
        """This settlement as the report shows it."""
        shown: dict[str, Any] = {"deal": self.deal, "seq": self.seq, "points": list(self.points)}
        if self.quit is not None:
            shown["quit"] = self.quit
        if self.void:
            shown["void"] = True
        if self.expired:
            shown["expired"] = True
        if self.unpaid and self.tax and self.fee:
            shown |= {"unpaid": list(self.unpaid), "tax": list(self.tax), "fee": list(self.fee)}
        if self.paid is not None:
            shown["paid"] = list(self.paid)
        return shown


def hall_rules_behind(before: Settlement, after: Settlement) -> list[str]:
    """Which of H2 to H4 make two scorings of one deal differ."""
    differs = {
        "H2": (before.unpaid or NO_POINTS) != (after.unpaid or NO_POINTS),
        "H3": (before.tax or NO_POINTS) != (after.tax or NO_POINTS),
        "H4": (before.fee or NO_POINTS) != (after.fee or NO_POINTS),
    }
    return [rule for rule, differing in differs.items() if differing]
