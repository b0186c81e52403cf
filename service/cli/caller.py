"""The caller that a command passes to its use case."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from events.store.database import Database
from service.access.keys import Key
from service.cli.printing import command_key
from service.runtime import settings
from service.runtime.embedded.addresses import database_url, opened_database
from service.runtime.inline_work import seal_if_alone
from service.usecases.caller import Caller


@contextmanager
def operator(data: Path | None, *, create: bool = False) -> Iterator[Caller]:
    """Whoever can open the store can do all that an operator can. Their looks are recorded like any other."""
    woken: set[str] = set()
    with opened_database(data, create=create) as database:
        # A running worker finds the work at its next sweep, sooner than a broker could be reached.
        yield Caller(_key(), database, woken.add)
        if "seal" in woken:
            seal_if_alone(database, data)


@contextmanager
def restorer(data: Path | None) -> Iterator[Caller]:
    """The same on a database left as it is, for a backup that brings its own schema."""
    with database_url(data) as url, operator_at(url) as caller:
        yield caller


@contextmanager
def operator_at(url: str) -> Iterator[Caller]:
    """The same on a database that the command has reached by itself, and whose workers are yet to start."""
    with closing(Database(url, archive=settings.archive())) as database:
        yield Caller(_key(), database, lambda job: None)


def _key() -> Key:
    return Key(command_key(), "operator", None, None, datetime.now(UTC), None, None)
