"""The seam for "why wouldn't it let me?": a question about a move that nobody made, and its answer."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

from msgspec.structs import replace

from events.languages import OR, Language, Sentence, listed
from events.model.decode import load
from events.model.types import Event
from events.refusals import Invalid
from projections.games.game import Line
from projections.games.table import Finding, Table

NO_SUCH_MOVE = Sentence("this game has no move {!r}: ask about {}", "本游戏没有 {!r} 这种操作，可以问 {}")
NO_RECEIVER = Sentence("only a tribute or a return goes to a seat", "只有进贡和还贡才需要指定给谁")


@dataclass(frozen=True, slots=True)
class Question:
    """Could `seat` have made this move? Without `move`, the pieces and the table tell which is meant."""

    seat: int
    pieces: tuple[str, ...] = ()
    move: str | None = None
    # The seat that a card would go to. Without it, the one that it is due to.
    to: int | None = None


class Answer(NamedTuple):
    # The event that was tried, less `match` and `seq`.
    move: dict[str, Any]
    # None if it was allowed.
    refusal: Finding | None
    lines: list[Line]


class WhatIf(ABC):
    """One game's answers. The move goes through the game's fold, so they can't differ from a finding."""

    # The moves that a seat can make, by name, each with whether it goes `to` a seat.
    moves: ClassVar[Mapping[str, bool]]

    def answer(self, table: Table, seq: int, question: Question, language: Language) -> Answer:
        """Try the move on `table`, which has taken the events up to `seq` and is of no use afterwards."""
        if question.move is not None and question.move not in self.moves:
            raise unclear("move", NO_SUCH_MOVE.fill(question.move, listed(self.moves, OR)))
        move = question.move or self.move_meant(table, question)
        if question.to is not None and not self.moves[move]:
            raise unclear("to", NO_RECEIVER)
        body = self.event_for(table, move, question)
        # The record may be as long as a record can be, so the `seq` is not held to that limit.
        event = replace(load({"match": "what-if", "seq": 2, **body}), seq=seq + 1)
        lines = list(self.suppose(table, event, language))
        return Answer(body, refusal_of(table, event), lines)

    @abstractmethod
    def move_meant(self, table: Table, question: Question) -> str:
        """Which of `moves` a question that names none is about."""

    @abstractmethod
    def event_for(self, table: Table, move: str, question: Question) -> dict[str, Any]:
        """The event that makes this move. Raises `unclear` if the pieces don't suit it."""

    @abstractmethod
    def suppose(self, table: Table, event: Event, language: Language) -> Iterable[Line]:
        """Apply `event`, and say what could have been; or of a refused move, only why not."""


def what_if_of(game: str) -> WhatIf:
    found: WhatIf = import_module(f"projections.games.{game}.what_if").WHAT_IF
    return found


def refusal_of(table: Table, event: Event) -> Finding | None:
    return next((found for found in table.findings[-1:] if found.seq == event.seq), None)


def unclear(field: str, why: Sentence) -> Invalid:
    """The refusal of a question that names no move."""
    return Invalid(Sentence("{}: {}", "{}：{}").fill(field, why), field=field)
