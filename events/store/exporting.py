"""Streaming stored lines out, a page at a time, from any place on."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from events.languages import Sentence
from events.model.decode import decode_stored
from events.model.limits import MAX_SEQ
from events.refusals import Invalid
from events.store.database import Database
from events.store.lines import read_lines
from events.store.matches import StoredMatch, find_match
from events.store.selection import Selection, pages_of

MATCHES_PER_PAGE = 500
EVENTS_PER_PAGE = 2000


class Cursor(NamedTuple):
    """The last event written. It can be read off the last whole line of an export that was cut short."""

    match: str
    seq: int

    def __str__(self) -> str:
        return f"{self.match}:{self.seq}"

    @classmethod
    def parse(cls, text: str) -> Self:
        match, _, seq = text.rpartition(":")
        if not (match and seq.isascii() and seq.isdigit() and len(seq) <= len(str(MAX_SEQ))):
            raise Invalid(
                Sentence(
                    f"after: {text[:200]!r} is not a cursor, which is MATCH:SEQ",
                    f"after：{text[:200]!r} 不是游标，应为 对局:序号",
                ),
                field="after",
            )
        return cls(match, int(seq))

    @classmethod
    def at(cls, line: bytes) -> Self:
        [event] = decode_stored([line])
        return cls(event.match, event.seq)


def export_lines(
    database: Database,
    selection: Selection,
    after: Cursor | None = None,
    on_match: Callable[[StoredMatch], None] | None = None,
) -> Iterator[bytes]:
    """The matches in the order of storing, each by `seq`. `on_match` hears of each before its lines."""
    with database.connection() as connection:
        resumed = find_match(connection, after.match).no if after else 0
    for page in pages_of(database, selection, MATCHES_PER_PAGE, resumed - 1):
        for match in page:
            if on_match:
                on_match(match)
            yield from _lines_of(database, match.no, after.seq if after and match.no == resumed else 0)


def _lines_of(database: Database, no: int, after_seq: int) -> Iterator[bytes]:
    # No connection is held while a slow reader takes the lines.
    while True:
        with database.connection() as connection:
            rows = read_lines(connection, no, after_seq + 1, limit=EVENTS_PER_PAGE)
        yield from (line for _, line in rows)
        if len(rows) < EVENTS_PER_PAGE:
            return
        after_seq = rows[-1][0]
