"""Importing whole records into the store, and exporting them."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO

from events.files.shares import Input
from events.model.batch import Batch
from events.store.expired import LEFT_OUT
from events.store.exporting import Cursor
from events.store.importing import Imported, import_batches
from events.store.selection import count_expired, count_matches
from service.usecases.caller import Caller
from service.usecases.selection import Chosen, select
from workers.queue.backlog import outcomes

__all__ = [
    "LEFT_OUT",
    "Cursor",
    "Imported",
    "count_chosen",
    "count_left_out",
    "export_records",
    "import_records",
    "scoring_outcomes",
]


def import_records(
    caller: Caller,
    batches: Iterable[Batch] | Input,
    rejects: BinaryIO | None = None,
    progress: Callable[[int, int], None] | None = None,
    jobs: int = 1,
) -> Imported:
    """Check everything, then store it. Given `rejects`, bad matches go there and the rest is stored."""
    imported = import_batches(
        caller.database, batches, jobs=jobs, rooms=caller.key.rooms, rejects=rejects, progress=progress
    )
    caller.wake("score")
    return imported


def scoring_outcomes(caller: Caller, matches: Sequence[str]) -> Counter[str]:
    """How many of these matches have each verdict, and how many are `set_aside`."""
    with caller.database.connection() as connection:
        return Counter(outcomes(connection, list(matches)))


def count_chosen(caller: Caller, chosen: Chosen) -> int:
    """The matches that an export has."""
    with caller.database.connection() as connection:
        return count_matches(connection, replace(select(caller, connection, chosen), expired=False))


def count_left_out(caller: Caller, chosen: Chosen) -> int:
    """The matches that it lacks, since their play has expired."""
    if chosen.room is not None and not caller.key.covers(chosen.room):
        return 0
    with caller.database.connection() as connection:
        return count_expired(connection, select(caller, connection, chosen))


def export_records(
    caller: Caller, chosen: Chosen, after: Cursor | None = None, on_match: Callable[[], None] | None = None
) -> Iterator[bytes]:
    """The stored lines, as they were sent. A refusal comes at once, and not with the first line."""
    if chosen.room is not None and not caller.key.covers(chosen.room):
        # Here a room is a filter, and another's has no matches.
        return iter(())
    with caller.database.connection() as connection:
        selection = replace(select(caller, connection, chosen), expired=False)
        for match in selection.matches or ():
            caller.match_with_play(connection, match, or_code=False)
        if after:
            caller.match(connection, after.match)
    # An import has no use for the replay that this brings in.
    from service.usecases import hidden_cards

    return hidden_cards.export_lines(caller, selection, after, (lambda _: on_match()) if on_match else None)
