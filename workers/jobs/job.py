"""What a job tells the workers about itself."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from events.store.database import Connection, Database


@dataclass(frozen=True, slots=True)
class Worker:
    """What one worker process has to work with."""

    database: Database
    # Where the signing key is, in the one worker that has it.
    seal_folder: Path | None = None


@dataclass(frozen=True, slots=True)
class Job:
    """Its name is also that of its Celery task and of its queue."""

    name: str
    # One short piece of work, which may die at any line or run twice. True if more should follow at once.
    step: Callable[[Worker], object]
    # How many steps could find work now.
    due: Callable[[Connection], int]
    every_seconds: float = 0.2
    needs_signing_key: bool = False
    # It yields to live play: a full batch of scoring goes first.
    behind_scoring: bool = False
