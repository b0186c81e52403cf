"""Inferring the options that records were played under. It needs no store, and so no caller."""

from collections.abc import Iterable, Iterator
from typing import Any

from events.languages import Language
from events.model.batch import Batch
from events.processes import mapped
from projections.replay.inference.records import rooms_in
from projections.replay.inference.room import infer_room


def infer_records(batches: Iterable[Batch], language: Language, jobs: int = 1) -> Iterator[dict[str, Any]]:
    """A result for each room and game, from so many processes. Raises Malformed before the first."""
    with rooms_in(batches) as rooms, mapped(lambda room: infer_room(room)[language], rooms, jobs) as results:
        yield from results
