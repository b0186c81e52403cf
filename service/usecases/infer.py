"""Inferring the options that records were played under. It needs no store, and so no caller."""

from collections.abc import Iterable, Iterator
from typing import Any

from events.languages import Language
from events.model.batch import Batch
from projections.replay.inference.records import rooms_in
from projections.replay.inference.room import infer_room


def infer_records(batches: Iterable[Batch], language: Language) -> Iterator[dict[str, Any]]:
    """A result for each room and game. Raises Malformed before the first."""
    for records in rooms_in(batches):
        yield infer_room(records)[language]
