"""Events that a program hands over as dicts or as lines, read as a file of JSON Lines would be."""

import json
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import islice
from typing import Any

from events.files.readers.batcher import Batcher
from events.files.readers.given_options import GivenOptions, filled_in
from events.files.readers.json_lines import read_json_lines
from events.files.readers.options import Unreadable
from events.files.readers.text import Chunks
from events.languages import Sentence
from events.model.batch import Batch
from events.model.malformed import Malformed, Problem

_EVENTS_PER_CHUNK = 1000
_NOT_JSON = Sentence("holds a value that JSON can't express", "含有 JSON 无法表示的值")


def read_events(events: Iterable[Mapping[str, Any] | str | bytes], given: GivenOptions) -> Iterator[Batch]:
    """An event's line is its place, counted from 1. Raises Malformed for one that can't be a line."""
    try:
        yield from filled_in(read_json_lines(_chunks(events), Batcher("events", None)), given)
    except Unreadable as error:
        raise Malformed([Problem(error.message, "events", error.line)]) from None


def _chunks(events: Iterable[Mapping[str, Any] | str | bytes]) -> Chunks:
    numbered = enumerate(events, 1)
    while chunk := b"".join(_line(*each) for each in islice(numbered, _EVENTS_PER_CHUNK)):
        yield chunk


def _line(number: int, event: Mapping[str, Any] | str | bytes) -> bytes:
    try:
        text = (
            event if isinstance(event, str | bytes) else json.dumps(dict(event), default=datetime.isoformat)
        )
        return (text.encode() if isinstance(text, str) else text).rstrip() + b"\n"
    except (TypeError, ValueError, RecursionError):
        raise Malformed([Problem(_NOT_JSON, "events", number)]) from None
