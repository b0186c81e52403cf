"""Input that breaks the record format, with the place and the cause."""

import dataclasses
from collections.abc import Iterable

from events.languages import Sentence

_LINE = Sentence("line {}", "第 {} 行")
_FIELD = Sentence("field {}", "字段 {}")
COLON = Sentence(": ", "：")
_MORE = Sentence("and at least {} more", "另有至少 {} 处")


def printable(text: str) -> str:
    """`text` with whatever a terminal would obey, or UTF-8 can't hold, written as an escape."""
    if text.isprintable():
        return text
    if isinstance(text, Sentence):
        return Sentence(printable(text.say("en")), printable(text.zh))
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
    # The reading option, such as "zone", whose absence is the cause.
    needs: str | None = None

    def sentence(self) -> Sentence:
        """The place, then the cause."""
        place = [self.source, self.line and _LINE.fill(self.line), self.field and _FIELD.fill(self.field)]
        where = Sentence(", ", "，").joined(part for part in place if part)
        whole = COLON.joined([where, self.message] if where else [self.message])
        return Sentence(printable(whole.say("en")), printable(whole.zh))

    def __str__(self) -> str:
        return self.sentence().say("en")


class Malformed(Exception):
    """Every problem found in an input; `more` counts those found but left off a long list."""

    def __init__(self, problems: Iterable[Problem], more: int = 0) -> None:
        self.problems: list[Problem] = []
        for problem in problems:
            # One missing option spoils every line, and is said once.
            if problem.needs is None or all(problem.needs != said.needs for said in self.problems):
                self.problems.append(problem)
            else:
                more = 0
        self.more = more
        lines = [problem.sentence() for problem in self.problems]
        self.message = Sentence("\n", "\n").joined([*lines, _MORE.fill(more)] if more else lines)
        super().__init__(self.message.say("en"))
