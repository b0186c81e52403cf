"""Seeing all that is stored scored and sealed, for a command that needs both."""

from contextlib import suppress
from pathlib import Path
from time import monotonic, sleep

from events.seal.agreement import KeyElsewhere
from events.seal.folder import SealFolder
from events.seal.sealer import seal_next
from events.store.database import Database
from service.runtime import settings
from service.runtime.inline_work import PAUSE_SECONDS, seal_if_alone, wait_until_scored


def catch_up(database: Database, data: Path | None) -> None:
    """If another machine has the seal's key, it waits for that one as long as it gets on."""
    wait_until_scored(database)
    seal_if_alone(database, data)
    with database.connection() as connection:
        [(last,)] = connection.execute("SELECT max(id) FROM queued_unsealed")
    folder = settings.data_folder(data) / "seal"
    left, moved_at = None, monotonic()
    while left != 0 and monotonic() - moved_at < settings.silence_seconds():
        if left and not _seal_here(database, folder):
            sleep(PAUSE_SECONDS)
        with database.connection() as connection:
            [(count,)] = connection.execute("SELECT count(*) FROM queued_unsealed WHERE id <= %s", [last])
        if count != left:
            left, moved_at = count, monotonic()


def _seal_here(database: Database, folder: Path) -> int:
    """Never with a new key, which would take the seal from the worker that is meant to have it."""
    with suppress(KeyElsewhere):
        return seal_next(database, folder) if SealFolder(folder).key_file.exists() else 0
    return 0
