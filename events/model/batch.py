"""A stretch of input, decoded: what every reader gives and every consumer takes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Self

from events.model.malformed import Problem
from events.model.types import Event
from events.model.undecoded import Piece


@dataclass(slots=True)
class Batch:
    """Well-formed events, each beside the bytes to store and its line number in `source`."""

    source: str | None
    events: list[Event]
    lines: list[bytes]
    numbers: Sequence[int]
    # The lines of this stretch that were not well formed.
    problems: list[Problem] = field(default_factory=list)
    # Set on deals of a foreign log: one that is known already is skipped, not compared.
    foreign: bool = False
    # `by_match`, once it is known. Decoding a block may sort its events so on the way.
    runs: dict[str, list[Event]] | None = field(default=None, compare=False, repr=False)
    # In place of `events` and `lines`, for a reader that was asked to leave the decoding to others.
    undecoded: list[Piece] | None = None
    # Stands in for `lines` until they are asked for, which verifying never does.
    _block: bytes = field(default=b"", init=False, compare=False, repr=False)

    @classmethod
    def of_block(
        cls,
        source: str | None,
        events: list[Event],
        block: bytes,
        first: int,
        runs: dict[str, list[Event]] | None,
    ) -> Self:
        """For a block with an event on each line, from line `first` on."""
        batch = cls(source, events, [], range(first, first + len(events)), runs=runs)
        batch._block = block
        del batch.lines
        return batch

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name != "lines":
                raise AttributeError(name)
            block, self._block = self._block, b""
            self.lines = block.splitlines() if b"\r" in block else block.split(b"\n")[:-1]
            return self.lines

    def by_match(self) -> dict[str, list[Event]]:
        """The events of each match, in the order of input."""
        if self.runs is None:
            self.runs = {}
            for event in self.events:
                self.runs.setdefault(event.match, []).append(event)
        return self.runs
