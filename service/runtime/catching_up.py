"""Seeing what is stored scored and sealed, for a command that needs both."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import monotonic, sleep

from events.seal.agreement import KeyElsewhere
from events.seal.folder import SealFolder
from events.seal.sealer import seal_next
from events.seal.stored import latest_checkpoint
from events.store.database import Database
from service.runtime import settings
from service.runtime.embedded.addresses import broker_url
from service.runtime.embedded.folder import DataFolder
from service.runtime.inline_work import PAUSE_SECONDS, seal_if_alone, wait_until_scored


def catch_up(database: Database, data: Path | None, before: datetime, jobs: int) -> None:
    """If another machine has the seal's key, it waits for the matches begun by then, while that gets on."""
    query = """
        SELECT count(*) FROM queued_unsealed JOIN matches ON no = match_no WHERE id <= %s AND started_at < %s
    """
    wait_until_scored(database, jobs)
    seal_if_alone(database, data)
    with database.connection() as connection:
        [(last,)] = connection.execute("SELECT max(id) FROM queued_unsealed")
        is_first = latest_checkpoint(connection) is None and broker_url(data) is None
    folder = DataFolder(settings.data_folder(data))
    # Where workers may run, a new key would take the seal from the one that is meant to have it.
    may_seal = is_first or SealFolder(folder.seal).key_file.exists()
    left, moved_at = None, monotonic()
    while left != 0 and monotonic() - moved_at < settings.silence_seconds():
        if left and not (may_seal and _seal_here(database, folder)):
            sleep(PAUSE_SECONDS)
        with database.connection() as connection:
            [(count,)] = connection.execute(query, [last, before])
        if count != left:
            left, moved_at = count, monotonic()


def _seal_here(database: Database, folder: DataFolder) -> int:
    folder.create()
    with suppress(KeyElsewhere):
        return seal_next(database, folder.seal)
    return 0
