"""Checking, rebuilding, backing up and restoring the whole store."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import BinaryIO

from events.backup import restore, writer
from events.backup.container import MAGIC, FrameReader
from events.backup.restore import Restored
from events.refusals import Conflict
from events.seal.check_tree import check_kept, check_seal
from events.store.archive.checking import check_files
from events.store.archive.files import probe, totals
from events.store.faults import Fault
from events.store.selection import Selection, count_matches
from service.access.first_key import KEY_FILE
from service.runtime.embedded import presence
from service.runtime.embedded.folder import DataFolder
from service.usecases.caller import Caller
from workers.jobs.check import check_projections
from workers.jobs.rebuild import rebuild

__all__ = ["MAGIC", "Checked", "Restored", "back_up", "check_store", "rebuild_store", "restore_store"]

# Given a stage's name and its count of matches, it gives what to call with each number of them done.
Stage = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]


@dataclass(frozen=True, slots=True)
class Checked:
    matches: int
    # Without the seal's last checkpoint in this folder, a rewound tree goes unseen.
    kept_checkpoint: bool
    # Found as they are read, since a store can have more of them than fit in memory.
    faults: Iterator[Fault]


def check_store(caller: Caller, folder: DataFolder, stage: Stage) -> Checked:
    matches, against_kept = _count(caller), check_kept(caller.database, folder.seal)

    def faults() -> Iterator[Fault]:
        yield from against_kept or ()
        with caller.database.connection() as connection:
            archived = totals(connection).matches
        with stage("Checking the archive", archived) as advance:
            yield from check_files(caller.database, advance)
        for name, check in ("Checking the seal", check_seal), ("Checking the ledger", check_projections):
            with stage(name, matches) as advance:
                yield from check(caller.database, advance)

    return Checked(matches, against_kept is not None, faults())


def rebuild_store(caller: Caller, stage: Stage) -> tuple[int, list[Fault]]:
    """How many matches were rebuilt, and those that could not be replayed."""
    steps: list[int] = []
    with stage("Rebuilding", _count(caller)) as advance:

        def rebuilt(count: int) -> None:
            steps.append(count)
            advance(count)

        faults = rebuild(caller.database, rebuilt)
    return sum(steps), faults


def back_up(
    caller: Caller, folder: DataFolder, out: BinaryIO, advance: Callable[[int], None]
) -> tuple[Mapping[str, int], list[Fault]]:
    """The rows written by table, and how the database disagrees with the seal's last checkpoint."""
    faults = check_kept(caller.database, folder.seal) or []
    return writer.back_up(caller.database, out, folder.seal, folder.path / KEY_FILE, advance), faults


def restore_store(
    opened: AbstractContextManager[Caller], folder: DataFolder, file: BinaryIO, advance: Callable[[int], None]
) -> Restored:
    """The store is opened only once `file` has shown itself to be a backup."""
    frames = FrameReader(file, file.name)
    contents = restore.read_contents(frames)
    if presence.find(folder):
        raise Conflict(
            f"paipu is serving {folder.path}, so its store is not empty: restore with a new --data"
        )
    folder.create()
    with opened as caller:
        restored = restore.restore(
            caller.database, frames, contents, folder.seal, folder.path / KEY_FILE, advance
        )
        with caller.database.connection() as connection:
            trouble = probe(connection)
    return replace(restored, archive_trouble=str(trouble)) if trouble else restored


def _count(caller: Caller) -> int:
    with caller.database.connection() as connection:
        return count_matches(connection, Selection())
