"""Lines of the record format to events, and back."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

import msgspec

from events.games import of_each_game
from events.languages import Sentence
from events.model.batch import Batch
from events.model.ids import are_ids
from events.model.limits import FIRST_YEAR, LAST_YEAR, MAX_LINE_BYTES
from events.model.malformed import Malformed, Problem
from events.model.meta import all_fit
from events.model.types import EVENT_TYPES, Event
from events.model.undecoded import lines_of

Decode = Callable[[bytes], Event]
# Gives a refused line in the record's own spelling, or None if it can't.
Repair = Callable[[bytes], bytes | None]

_REFUSED = (msgspec.DecodeError, UnicodeError, RecursionError)


def _decoder(types: Iterable[type[Event]]) -> Decode:
    """A decoder for these types. Of two with one tag, it takes the later."""
    by_tag: dict[object, Any] = {kind.__struct_config__.tag: kind for kind in types}
    return msgspec.json.Decoder(reduce(or_, by_tag.values())).decode


_GAME_TYPES = of_each_game("types", "EVENT_TYPES").values()
_EVERY_TYPE = [kind for types in _GAME_TYPES for kind in types]
# One for each game. It also takes the others' moves, so that in a mixed record only a deal changes decoder.
_DECODERS = [_decoder([*_EVERY_TYPE, *types, *EVENT_TYPES]) for types in _GAME_TYPES]
# For a shared event to which a game adds fields. Outside a union, msgspec would not demand `type`.
_EXTENDED = [_decoder([*EVENT_TYPES, kind]) for kind in _EVERY_TYPE if issubclass(kind, EVENT_TYPES)]


def decode(line: bytes) -> Event:
    """The event on one line. Raises Malformed."""
    event = _accept(line)
    if event is None:
        raise Malformed(_problems(line))
    return event


def decode_stored(lines: Iterable[bytes]) -> list[Event]:
    """The events on lines that were checked when they were stored."""
    lines = lines if isinstance(lines, list) else list(lines)
    events: list[Event] = []
    for index in _decode_into(events, lines):
        raise Malformed(_problems(lines[index]))
    return events


def decode_block(block: bytes, source: str | None, first_number: int) -> Batch | None:
    """Decode lines that each end in LF or CRLF, if all are well formed: the quick way through a file."""
    if len(block) > MAX_LINE_BYTES or not block.endswith(b"\n"):
        return None
    lines = block.splitlines() if b"\r" in block else lines_of(block)
    events: list[Event] = []
    if next(_decode_into(events, lines), None) is not None:
        return None
    runs = None if _are_interleaved(events) else _runs_within_limits(events)
    if runs is None and not _each_within_limits(events):
        return None
    return Batch.of_block(source, events, block, first_number, runs)


def decode_lines(
    lines: list[bytes], source: str | None, first_number: int, repair: Repair | None = None
) -> Batch:
    """Decode lines that have no line ends. Blank ones are skipped, and bad ones become problems."""
    numbers = range(first_number, first_number + len(lines))
    events: list[Event] = []
    refused = set(_decode_into(events, lines))
    if not refused and _within_limits(events, lines):
        return Batch(source, events, lines, numbers)

    kept: list[int] = []
    batch = Batch(source, [], [], kept)
    taken = [line for index, line in enumerate(lines) if index not in refused]
    all_within = _within_limits(events, taken)
    decoded = iter(events)
    for index, line in enumerate(lines):
        event = None if index in refused else next(decoded)
        if event is not None and not all_within and not _within_limits([event], [line]):
            event = None
        if event is None:
            if not line.strip():
                continue
            if repair and len(line) <= MAX_LINE_BYTES and (repaired := repair(line)) is not None:
                line, event = repaired, _accept(repaired)
        if event is None:
            batch.problems += [replace(p, source=source, line=numbers[index]) for p in _problems(line)]
        else:
            batch.events.append(event)
            batch.lines.append(line)
            kept.append(numbers[index])
    return batch


def load(fields: Mapping[str, Any]) -> Event:
    """The event that a JSON object stands for; `at` may be a datetime. Raises Malformed."""
    try:
        # Not msgspec's encoder, which would turn NaN into null.
        text = json.dumps(fields, separators=(",", ":"), default=datetime.isoformat)
    except (TypeError, ValueError, RecursionError):
        raise Malformed(
            [Problem(Sentence("holds a value that JSON can't express", "含有 JSON 无法表示的值"))]
        ) from None
    return decode(text.encode())


def encode(event: Event) -> bytes:
    """One compact line, without its line end."""
    return msgspec.json.encode(event)


def _decode_into(events: list[Event], lines: list[bytes]) -> Iterator[int]:
    """Add the event on each line that has an event's shape, and yield the index of each other line."""
    rest, decoder, refused = iter(lines), _DECODERS[0], 0
    while True:
        try:
            # `extend` keeps what came before a line that raises, and `rest` is then past that line.
            events.extend(map(decoder, rest))
            return
        except _REFUSED:
            index = len(events) + refused
        event, decoder = _try_others(lines[index], decoder)
        if event is None:
            refused += 1
            yield index
        else:
            events.append(event)


def _try_others(line: bytes, tried: Decode) -> tuple[Event | None, Decode]:
    """The event on a line that `tried` refused, and the decoder to go on with."""
    for decoder in _EXTENDED:
        try:
            return decoder(line).plainest(), tried
        except _REFUSED:
            pass
    for decoder in _DECODERS:
        if decoder is not tried:
            try:
                return decoder(line), decoder
            except _REFUSED:
                pass
    return None, tried


def _accept(line: bytes) -> Event | None:
    event: Event | None
    try:
        event = _DECODERS[0](line)
    except _REFUSED:
        event, _ = _try_others(line, _DECODERS[0])
    return event if event is not None and _within_limits([event], [line]) else None


def _within_limits(events: Sequence[Event], lines: Sequence[bytes]) -> bool:
    return max(map(len, lines), default=0) <= MAX_LINE_BYTES and _each_within_limits(events)


def _each_within_limits(events: Sequence[Event]) -> bool:
    """The checks that cost far less here than inside each event's type."""
    years = {at.year for event in events if (at := event.at) is not None}
    metas = [meta for event in events if (meta := event.meta) is not None]
    return _years_fit(years) and are_ids({event.match for event in events}) and all_fit(metas)


def _runs_within_limits(events: Sequence[Event]) -> dict[str, list[Event]] | None:
    """The same checks and the events by match, in one pass. It is quicker where matches seldom alternate."""
    runs: dict[str, list[Event]] = {}
    years, metas = [], []
    match = year = None
    for event in events:
        if event.match != match:
            run = runs.setdefault(match := event.match, [])
        run.append(event)
        if (at := event.at) is not None and at.year != year:
            years.append(year := at.year)
        if event.meta is not None:
            metas.append(event.meta)
    return runs if _years_fit(years) and are_ids(runs) and all_fit(metas) else None


def _years_fit(years: Iterable[int]) -> bool:
    return all(FIRST_YEAR <= year <= LAST_YEAR for year in years)


def _are_interleaved(events: list[Event]) -> bool:
    """As in a busy server's log, going by the first few."""
    return len({event.match for event in events[:8]}) > 4


def _problems(line: bytes) -> list[Problem]:
    # marshmallow takes longer to import than most records take to verify.
    from events.model.diagnosis import diagnose

    return diagnose(line)
