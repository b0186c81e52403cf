"""Points that come from the house and belong to no match: a prize, a grant, or a grant's reversal."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from events.languages import Language, said
from projections.ledger.decisions import Cause
from projections.ledger.feed_source import Item, item_id
from projections.ledger.sums import NO_GAME, Sums


@dataclass(frozen=True, slots=True)
class Award:
    kind: Literal["prize", "grant"]
    room: str
    player: str
    points: int
    at: datetime
    posted_at: datetime
    # "statement:NUMBER" or "grant:ID", within the room.
    reason: str
    # A prize's explanation, or the operator's own words.
    text: str | None
    game: str = NO_GAME
    cause: Cause | None = None

    @property
    def sums(self) -> Sums:
        return Sums(prizes=self.points) if self.kind == "prize" else Sums(grants=self.points)

    def entry(self, language: Language = "en") -> dict[str, Any]:
        """As a player's ledger shows it."""
        return self._posting() | {
            "game": self.game or None,
            "posted_at": self.posted_at,
            "text": self.text and said(self.text, language),
        }

    def feed_items(self) -> Iterator[Item]:
        """The player's entry and the house's. After a restore, the same award has the same ids."""
        for player, points in (self.player, self.points), (None, -self.points):
            name = item_id(self.room, self.reason, self.cause, self.player, player is None, self.points)
            account = {"seat": None, "player": player, "points": points}
            yield {"id": name, "type": "entry"} | self._posting() | account

    def _posting(self) -> dict[str, Any]:
        what = {"match": None, "seq": None, "kind": self.kind, "points": self.points, "at": self.at}
        return what | {"room": self.room, "reason": self.reason, "cause": self.cause}
