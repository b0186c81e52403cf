"""paipu from Python: a client for a running service, and the verifier, which needs none.

for report in paipu.verify_file("hall.jsonl"):
    print(report["match"], report["verdict"], report["totals"])

This folder is installed as the package `paipu`. What it exports is public; all other modules are internal.
"""

import logging
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, Literal

import msgspec

from events.files.readers import ReadOptions, read_events, read_files
from events.files.readers.given_options import options_by_game
from events.languages import said
from events.model import malformed
from events.model.batch import Batch
from service.client import Client, Conflict, Malformed, PaipuError, Refused, Unreachable
from service.usecases.verify import size_of_files, verify_records

__all__ = [
    "Client",
    "Conflict",
    "Malformed",
    "MalformedRecord",
    "PaipuError",
    "Refused",
    "Unreachable",
    "verify",
    "verify_file",
]


class MalformedRecord(PaipuError, ValueError):
    """The input breaks the record format. Each of `problems` has `message`, `source`, `line` and `field`."""

    def __init__(self, message: str, problems: Sequence[dict[str, Any]] = ()) -> None:
        super().__init__(message)
        self.problems = list(problems)


def verify(
    events: Iterable[Mapping[str, Any] | str | bytes],
    *,
    options: Mapping[str, Any] | None = None,
    lang: Literal["en", "zh"] = "en",
) -> Iterator[dict[str, Any]]:
    """Yield each match's report, as `paipu verify --json` prints it.

    An event is a dict, whose `at` may be a datetime, or a line of JSON. Matches may be mixed, and in any
    order. `options` fills in those that a `match_started` doesn't give.
    Raises MalformedRecord before the first report; a problem's `line` counts the events from 1.
    """
    return _reports(lambda: read_events(events, options_by_game(options or {})), lang, rereadable=False)


def verify_file(
    path: str | os.PathLike[str],
    *,
    options: Mapping[str, Any] | None = None,
    zone: str | None = None,
    lang: Literal["en", "zh"] = "en",
) -> Iterator[dict[str, Any]]:
    """`verify` for a file, an archive or a folder, in any form that `paipu verify` reads.

    `zone` is that of times that state none. Whatever is skipped is a warning of the logger `paipu`.
    """
    paths = [os.fspath(path)]
    warn_once = cache(lambda notice: logging.getLogger("paipu").warning("%s", said(notice, lang)))

    def read() -> Iterator[Batch]:
        return read_files(paths, ReadOptions(zone, game_options=options_by_game(options or {})), warn_once)

    return _reports(read, lang, rereadable=size_of_files(paths) is not None)


def _reports(
    read: Callable[[], Iterable[Batch]], lang: Literal["en", "zh"], *, rereadable: bool
) -> Iterator[dict[str, Any]]:
    if lang not in ("en", "zh"):
        raise ValueError(f'lang must be "en" or "zh", not {lang!r}')
    try:
        reports = verify_records(read, lang, rereadable=rereadable)
    except malformed.Malformed as error:
        problems = [
            {"message": said(p.message, lang), "source": p.source, "line": p.line, "field": p.field}
            for p in error.problems
        ]
        raise MalformedRecord(error.message.say(lang), problems) from None
    return (msgspec.json.decode(msgspec.json.encode(report)) for report in reports)
