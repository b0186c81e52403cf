"""One process's way to the archive. However that hangs, it holds few of the callers, and not for long."""

import threading
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic, sleep
from typing import NamedTuple

from events.store.archive.settings import ArchiveSettings
from events.store.archive.storage import Storage
from events.store.archive.trouble import UNSET, ArchiveTrouble

# Half of the requests that an API process runs at once.
CALLERS = 4
READS_PER_CALLER = 8
PAUSE_SECONDS = 0.05
WHOLE_FILE_ATTEMPTS = 3


class Range(NamedTuple):
    name: str
    offset: int
    size: int


class Archive:
    """With no settings, every use is refused."""

    def __init__(self, settings: ArchiveSettings | None) -> None:
        self.settings = settings
        self._storages: dict[tuple[float, int], Storage] = {}
        self._opening = threading.Lock()
        self._places = threading.Semaphore(CALLERS)
        # When a caller last took a place, or got an answer.
        self._moved_at = 0.0
        # Held from a read's timeout until the storage answers again.
        self._silent = threading.Lock()

    def demand_settings(self) -> ArchiveSettings:
        if self.settings is None:
            raise ArchiveTrouble(UNSET)
        return self.settings

    def storage(self) -> Storage:
        """For work on whole files, which no request and no live play waits for."""
        return self._open(self.demand_settings().silence, WHOLE_FILE_ATTEMPTS)

    def read(self, ranges: Sequence[Range]) -> dict[Range, bytes | OSError]:
        """Side by side, on threads of their own: no timeout ends a name lookup, or a read of a hung mount."""
        seconds = self.demand_settings().read_seconds
        try:
            storage = self._open(seconds, 1)
            self._take_place(seconds / 4)
        except OSError as error:
            return dict.fromkeys(ranges, error)
        try:
            found = self._gather(storage, ranges, seconds)
            if len(found) < len(ranges) and self._silent.acquire(blocking=False):
                threading.Thread(target=self._await_answer, args=[storage], daemon=True).start()
        finally:
            self._places.release()
        return dict.fromkeys(ranges, _no_answer()) | found

    def _open(self, seconds: float, attempts: int) -> Storage:
        place = self.demand_settings().place
        if isinstance(place, Path):
            from events.store.archive.folder import Folder

            return Folder(place)
        # boto3 takes longer to import than most commands take to run.
        with self._opening:
            from events.store.archive.bucket import Bucket

            if (seconds, attempts) not in self._storages:
                self._storages[seconds, attempts] = Bucket(place, seconds, attempts)
            return self._storages[seconds, attempts]

    def _take_place(self, seconds: float) -> None:
        """A caller queues only behind others that are getting answers."""
        while not self._silent.locked():
            if self._places.acquire(blocking=False):
                break
            if monotonic() - self._moved_at > seconds:
                raise _no_answer()
            if self._places.acquire(timeout=PAUSE_SECONDS):
                break
        else:
            raise _no_answer()
        self._moved_at = monotonic()

    def _gather(
        self, storage: Storage, ranges: Sequence[Range], seconds: float
    ) -> dict[Range, bytes | OSError]:
        """It leaves out whatever is unanswered once the storage has been silent for so long."""
        left = deque(ranges)
        answers: SimpleQueue[tuple[Range, bytes | OSError]] = SimpleQueue()

        def read_on() -> None:
            with suppress(IndexError):
                while wanted := left.popleft():
                    answers.put((wanted, _read(storage, wanted)))

        for _ in ranges[:READS_PER_CALLER]:
            threading.Thread(target=read_on, name="archive", daemon=True).start()
        found: dict[Range, bytes | OSError] = {}
        with suppress(Empty):
            for _ in ranges:
                wanted, answer = answers.get(timeout=seconds)
                if isinstance(answer, TimeoutError):
                    break
                found[wanted], self._moved_at = answer, monotonic()
        left.clear()
        return found

    def _await_answer(self, storage: Storage) -> None:
        """Any answer will do, even that there is no such file."""
        try:
            while isinstance(_read(storage, Range("probe", 0, 1)), TimeoutError):
                sleep(PAUSE_SECONDS)
        finally:
            self._silent.release()


def _read(storage: Storage, wanted: Range, *, again: bool = True) -> bytes | OSError:
    """A dropped connection, or S3's "slow down", gets a second try at once."""
    try:
        return storage.read(*wanted)
    except (FileNotFoundError, TimeoutError) as error:
        return error
    except OSError as error:
        return _read(storage, wanted, again=False) if again else error


def _no_answer() -> OSError:
    return TimeoutError("it doesn't answer")
