"""What a job tells the workers about itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from events.store.archive.settings import ArchiveSettings
from events.store.database import Connection, Database


@dataclass(frozen=True, slots=True)
class Webhook:
    """Where the feed is posted. A receiver's URL may be a secret too."""

    url: str = field(repr=False)
    # As Standard Webhooks spells it, and the bytes that it stands for.
    secret: str = field(repr=False)
    key: bytes = field(repr=False)


@dataclass(frozen=True, slots=True)
class Worker:
    """What one worker process has to work with."""

    database: Database
    # Where the signing key is, in the one worker that has it.
    seal_folder: Path | None = None
    webhook: Webhook | None = None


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
    needs_webhook: bool = False
    needs_archive: bool = False
    # It waits on something outside, so it gets a thread in each worker's main process and is no Celery task.
    own_thread: bool = False

    def suits(
        self, seal_folder: Path | None, webhook: Webhook | None, archive: ArchiveSettings | None
    ) -> bool:
        needs = (
            (self.needs_signing_key, seal_folder),
            (self.needs_webhook, webhook),
            (self.needs_archive, archive),
        )
        return all(given for needed, given in needs if needed)
