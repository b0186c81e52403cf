"""How long a process and its database wait for one another."""

from dataclasses import dataclass
from typing import Self

SILENCE_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Deadlines:
    """In seconds. None of them limits work that is merely long. The defaults suit a command."""

    # A process that says nothing for this long inside a transaction loses it, and its locks.
    silence: float = SILENCE_SECONDS
    # A server that neither answers nor greets a newcomer for this long is given up.
    greeting: float = SILENCE_SECONDS
    # The longest wait for a lock, unless the server sets its own; 0 for no limit.
    lock: float = 0

    @classmethod
    def for_command(cls, silence: float) -> Self:
        return cls(silence, greeting=silence)

    @classmethod
    def for_worker(cls, silence: float) -> Self:
        return cls(silence, greeting=silence / 2, lock=silence)

    @classmethod
    def for_api(cls, silence: float) -> Self:
        return cls(silence, greeting=silence / 5, lock=silence)
