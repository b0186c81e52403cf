"""How a command reaches its database and its broker, whoever runs them."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from events.refusals import NotFound
from events.store.deadlines import Deadlines
from service.runtime import settings
from service.runtime.embedded import presence
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.lease import leased
from service.runtime.embedded.postgres import Postgres

if TYPE_CHECKING:
    from events.store.database import Database


@contextmanager
def opened_database(data: Path | None, *, create: bool = True, size: int = 4) -> Iterator["Database"]:
    """The migrated store: PAIPU_DATABASE_URL, else a running `serve`'s, else one started for the while.

    With `create=False`, a folder that holds no store is refused instead of being given an empty one.
    """
    # The keepers import this package too, and have no use for the driver.
    from events.store.database import Database
    from events.store.migrations import migrate

    archive = settings.archive()
    with database_url(data, create=create) as url:
        deadlines, disk = Deadlines.for_command(settings.silence_seconds()), own_disk(data, url)
        migrate(url, deadlines, disk)
        with closing(Database(url, size=size, deadlines=deadlines, disk=disk, archive=archive)) as database:
            yield database


def own_disk(data: Path | None, url: str) -> Path | None:
    """The data folder, if the database at this address is the one kept in it."""
    folder = DataFolder(settings.data_folder(data))
    return folder.path if os.path.isdir(folder.run) and url == Postgres(folder).url else None


def broker_url(data: Path | None) -> str | None:
    """PAIPU_BROKER_URL, else the broker of a `serve` that is running on the same store."""
    if url := settings.outside_broker_url():
        return url
    serve = presence.find(DataFolder(settings.data_folder(data)))
    if serve and settings.outside_database_url() in (None, serve.database_url):
        return serve.broker_url
    return None


@contextmanager
def database_url(data: Path | None, *, create: bool = True) -> Iterator[str]:
    """The address of the database that `opened_database` opens, left as it is: it may be empty, or older."""
    folder = DataFolder(settings.data_folder(data))
    if url := settings.outside_database_url():
        yield url
    elif (serve := presence.find(folder)) and not serve.own_database:
        yield serve.database_url
    elif create or folder.cluster.exists():
        folder.create()
        with leased(Postgres(folder)) as lease:
            yield lease.wait_until_ready()
    else:
        raise NotFound(f"There is no store in {folder.path}. Name one with --data or PAIPU_DATABASE_URL.")
