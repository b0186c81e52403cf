"""Input that breaks the record format, with the place and the cause."""

import dataclasses
from collections.abc import Iterable


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey, or UTF-8 can't hold, written as an escape."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u3000" else ascii(c)[1:-1] for c in text)


@dataclasses.dataclass(frozen=True, slots=True)
class Problem:
    message: str
    source: str | None = None
    line: int | None = None
    field: str | None = None
    match: str | None = None
    # The refused line, so that an import can set it aside.
    text: bytes | None = dataclasses.field(default=None, repr=False, compare=False)

    def __str__(self) -> str:
        place = [self.source, self.line and f"line {self.line}", self.field and f"field {self.field}"]
        where = ", ".join(part for part in place if part)
        return printable(f"{where}: {self.message}" if where else self.message)


class Malformed(Exception):
    """Every problem found in an input; `more` counts those found but left off a long list."""

    def __init__(self, problems: Iterable[Problem], more: int = 0) -> None:
        self.problems = list(problems)
        self.more = more
        lines = [str(problem) for problem in self.problems]
        super().__init__("\n".join([*lines, f"and at least {more} more"] if more else lines))
