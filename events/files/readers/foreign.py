"""Other programs' logs, which a game's folder may teach the readers to recognise."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import msgspec

from events.files.readers.json_objects import Window
from events.files.readers.options import Notice, ReadOptions
from events.files.readers.text import Chunks
from events.games import GAME_NAMES
from events.model.batch import Batch

_OPENING = re.compile(rb'\{\s*"')
_MAX_DEPTH = 16
# So that an opening, or a word that a reader looks for, isn't split between two reads.
_MARGIN = 1024


@dataclass(frozen=True, slots=True)
class ForeignLog:
    """A game lists these as `FOREIGN_LOGS`, in the module `foreign_logs` of its folder, if it has one."""

    # Whether the first part of a text, in UTF-8, is of this kind.
    recognises: Callable[[bytes], bool]
    read: Callable[[Chunks, str, ReadOptions, Notice], Iterator[Batch]]


def foreign_logs() -> list[ForeignLog]:
    modules = [f"events.games.{game}.foreign_logs" for game in GAME_NAMES]
    return [log for module in modules if find_spec(module) for log in import_module(module).FOREIGN_LOGS]


def objects_among_text(chunks: Chunks, key: str) -> Iterator[tuple[int, dict[str, Any] | bytes]]:
    """Each JSON object that has `key`, and the text between them, with the line on which it starts."""
    window, quoted = Window(chunks), f'"{key}"'.encode()
    # The text since the last object, and its line. A piece of it is given once it grows long.
    between, since = bytearray(), 1
    while True:
        opening = _OPENING.search(window.text, window.at)
        to = opening.start() if opening else len(window.text) - _MARGIN
        between += window.text[window.at : max(to, window.at)]
        window.advance(to)
        if len(between) > 1 << 20:
            yield since, bytes(between)
            between, since = between[-_MARGIN:], window.line
        if opening is None:
            if window.widen():
                continue
            yield since, bytes(between) + window.text[window.at :]
            return
        text = window.object_here(_MAX_DEPTH) or b""
        found = _parsed(text) if quoted in text else None
        if found is None or key not in found:
            between += b"{"
            window.advance(window.at + 1)
            continue
        yield since, bytes(between)
        yield window.line, found
        window.advance(window.at + len(text))
        between, since = bytearray(), window.line


def _parsed(text: bytes) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(text, type=dict[str, Any])
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return None
