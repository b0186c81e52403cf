"""The seam between the service and a game: all that the rest of paipu may ask of one."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from msgspec import Struct

from events.languages import Language
from events.model.types import Event, MatchStarted
from projections.games.table import Finding, Settlement, Table

# Only the bots need these, and verifying shouldn't pay for their import.
if TYPE_CHECKING:
    from random import Random

    from projections.games.habits import Habits


class Line(Struct, frozen=True):
    """One sentence of an explanation, and the rules that it cites."""

    text: str
    rules: tuple[str, ...] = ()


class Plan(Struct, frozen=True):
    """What a simulated match should be."""

    # The most deals to play; the match may end sooner.
    deals: int
    # Options as a record gives them; None lets the bots pick, from all that there are.
    options: Mapping[str, Any] | None = None
    # The code of one fault to plant, from `Game.faults`.
    fault: str | None = None
    # False plays every deal to its end: no quit and no dissolved table.
    interruptions: bool = True
    # None is bots of one skill who never cheat.
    habits: "Habits | None" = None

    def __repr__(self) -> str:
        """A simulated match's id is made from this text. The simulator adds `habits`, where there are any."""
        fields = (f"{name}={getattr(self, name)!r}" for name in self.__struct_fields__ if name != "habits")
        return f"Plan({', '.join(fields)})"


class Script(Struct, frozen=True):
    """A simulated match: its events as JSON objects, without `match`, `seq`, `room` and `players`."""

    events: list[dict[str, Any]]
    # The index in `events` of the planted fault.
    fault_at: int | None = None


class Game(ABC):
    name: ClassVar[str]
    # Raised whenever the same record could get another report.
    rules_version: ClassVar[int]
    # The finding codes that the bots can plant.
    faults: ClassVar[tuple[str, ...]]

    @abstractmethod
    def table(self, started: MatchStarted, carry: Mapping[str, Any] | None = None) -> Table:
        """The table after `started`, or where `Table.carry` left off."""

    @abstractmethod
    def options(self, started: MatchStarted) -> dict[str, Any]:
        """Every option in force, with presets and defaults filled in."""

    @abstractmethod
    def word(self, finding: Finding, language: Language) -> str:
        """A finding as a sentence."""

    @abstractmethod
    def explain(self, table: Table, event: Event, language: Language) -> list[Line]:
        """Apply `event` to `table`, and say what it was and why it is legal or not.

        Its finding is among the lines. Its points are not: see `explain_settlement`.
        """

    @abstractmethod
    def explain_settlement(self, settlement: Settlement, language: Language) -> list[Line]:
        """How the points came about, factor by factor, beside what the server paid."""

    @abstractmethod
    def rules_behind(self, before: Settlement, after: Settlement) -> list[str]:
        """The rules that make two scorings of one deal or quit differ."""

    @abstractmethod
    def redact(self, event: dict[str, Any], seats: Collection[int]) -> dict[str, Any]:
        """An event's JSON object less `meta` and whatever `seats` could not see."""

    def faults_under(self, options: Mapping[str, Any] | None) -> tuple[str, ...]:
        """Those of `faults` that can happen in a room with these options."""
        return self.faults

    @abstractmethod
    def simulate(self, random: "Random", plan: Plan) -> Script:
        """Have bots play a match."""
