"""Input that breaks the record format, with the place and the cause."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    source: str | None = None
    line: int | None = None
    field: str | None = None
    match: str | None = None

    def __str__(self) -> str:
        place = [self.source, self.line and f"line {self.line}", self.field and f"field {self.field}"]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.message}" if where else self.message


class Malformed(Exception):
    """Every problem found in an input; `more` counts those left off a long list."""

    def __init__(self, problems: Iterable[Problem], more: int = 0) -> None:
        self.problems = list(problems)
        self.more = more
        lines = [str(problem) for problem in self.problems]
        super().__init__("\n".join([*lines, f"and {more} more"] if more else lines))
