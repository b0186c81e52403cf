"""Starting a re-scoring, and reading its progress and its result."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from operator import itemgetter
from typing import Any, get_args

from events.languages import Language
from events.store.database import Connection
from projections.matches.names import with_names
from projections.rescoring.rescoring import (
    Rescoring,
    Status,
    find_rescoring,
    finished_rescoring,
)
from projections.rescoring.rescoring import list_rescorings as latest_rescorings
from projections.rescoring.results import CHANGES_BY, LEFT_ALONE, View
from projections.rescoring.showing import describe
from projections.rescoring.trials import Reason
from service.usecases.caller import Caller
from service.usecases.histories import with_key_labels
from service.usecases.selection import Chosen, select
from service.usecases.sheets import Sheet, every_row
from workers.jobs import rescore
from workers.queue.postponed import waits_for

STATUSES: tuple[Status, ...] = get_args(Status)
REASONS: tuple[Reason, ...] = get_args(Reason)
GROUPINGS = tuple(CHANGES_BY)
# The one part of a result that is no grouping of its changes.
LEFT = "left-alone"

PAUSE_SECONDS = 0.1

Shown = dict[str, Any]
# Told how many matches are done, and of how many.
Progress = Callable[[int, int], None]


def start_rescoring(caller: Caller, chosen: Chosen, options: Mapping[str, Any]) -> Shown:
    with caller.database.connection() as connection:
        selection = select(caller, connection, chosen)
    rescoring_id = rescore.start(caller.database, selection, options, caller.key.id)
    started = read_rescoring(caller, rescoring_id)
    caller.wake("rescore")
    return started


def finish_dry_run(
    caller: Caller, rescoring_id: str, *, alone: bool, progress: Progress | None = None
) -> Shown:
    """Wait for a dry run's end. A caller who is `alone`, with no worker running, does the workers' part."""
    while (shown := read_rescoring(caller, rescoring_id))["status"] == "running":
        if progress:
            progress(shown["done"], shown["total"])
        # Trying a lot here refuses with the archive's trouble, where waiting for the workers would hang.
        if not ((alone or "waits_for" in shown) and rescore.rescore_next(caller.database, rescoring_id)):
            time.sleep(PAUSE_SECONDS)
    caller.wake("seal")
    return shown


def read_rescoring(caller: Caller, rescoring_id: str, language: Language = "en") -> Shown:
    with caller.database.snapshot() as connection:
        return _shown(
            caller, connection, find_rescoring(connection, rescoring_id, caller.key.rooms), language
        )


def list_rescorings(
    caller: Caller, before: tuple[datetime, str] | None, limit: int, language: Language = "en"
) -> list[Shown]:
    with caller.database.snapshot() as connection:
        listed = latest_rescorings(connection, caller.key.rooms, before, limit)
        return [_shown(caller, connection, rescoring, language) for rescoring in listed]


def result_view(by: str, language: Language = "en") -> View:
    return LEFT_ALONE[language] if by == LEFT else CHANGES_BY[by]


def read_result(
    caller: Caller, rescoring_id: str, view: View, after: Sequence[Any] | None, limit: int
) -> list[tuple[tuple[Any, ...], Shown]]:
    """Rows, each with its position."""
    with caller.database.connection() as connection:
        finished_rescoring(connection, rescoring_id, caller.key.rooms)
        page = view.page(connection, rescoring_id, after, limit)
        rows = [row for _, row in page]
        named = with_names(connection, rows) if "player" in view.columns else rows
    return list(zip(map(itemgetter(0), page), named, strict=True))


def whole_result(caller: Caller, rescoring_id: str, view: View) -> Iterator[Shown]:
    with caller.database.connection() as connection:
        finished_rescoring(connection, rescoring_id, caller.key.rooms)
    rows = every_row(
        lambda after, limit: read_result(caller, rescoring_id, view, after, limit), itemgetter(0)
    )
    return map(itemgetter(1), rows)


def result_sheet(caller: Caller, rescoring_id: str, by: str, language: Language = "en") -> Sheet:
    view = result_view(by, language)
    rows = whole_result(caller, rescoring_id, view)
    if by == LEFT:
        return Sheet(f"rescore-{rescoring_id}-{by}", view.columns, rows)
    # `name` comes last, so that the other columns stay where programs expect them.
    spaced = (row | {"rules": " ".join(row["rules"])} for row in rows)
    return Sheet(f"rescore-{rescoring_id}-by-{by}", (*view.columns, "name"), spaced)


def _shown(caller: Caller, connection: Connection, rescoring: Rescoring, language: Language) -> Shown:
    shown = describe(connection, rescoring, language)
    shown["steps"] = with_key_labels(connection, shown["steps"])
    under_way = rescoring.status == "running" or shown["posting"]
    if under_way and (cause := waits_for(connection, rescoring.id)):
        shown["waits_for"] = cause
    if effects := shown["effects"]:
        effects["prizes"] = with_names(connection, effects["prizes"])
    return shown
