"""Where a store's archive is, and when matches go there by themselves."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from events.store.deadlines import SILENCE_SECONDS


class BucketPath(NamedTuple):
    bucket: str
    # Empty, or ending in a slash.
    prefix: str


@dataclass(frozen=True, slots=True)
class ArchiveSettings:
    place: Path | BucketPath
    silence: float = SILENCE_SECONDS
    after_days: int | None = None

    @property
    def read_seconds(self) -> float:
        """How long a reader of matches waits for an answer."""
        return max(self.silence / 5, 2)
