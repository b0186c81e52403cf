"""Streaming stored lines out, a page at a time, from any place on."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple, Self

from events.languages import Sentence
from events.model.decode import decode_stored
from events.model.limits import MAX_SEQ
from events.refusals import Invalid
from events.store.archive.reading import out_of_reach
from events.store.database import Connection, Database
from events.store.lines import Lines, read_lines, read_numbered
from events.store.matches import StoredMatch, find_match
from events.store.selection import Selection, pages_of

MATCHES_PER_PAGE = 100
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
    """The matches in the order of storing, each by `seq`. `on_match` hears of each before its lines.

    If the archive is needed and is down, the refusal comes at once, and not in the middle of a file.
    """
    with database.connection() as connection:
        resumed = find_match(connection, after.match).no if after else 0
        _demand_archive(connection, selection, resumed)

    def lines() -> Iterator[bytes]:
        for page in pages_of(database, selection, MATCHES_PER_PAGE, resumed - 1):
            fetched = _fetch_archived(database, page)
            for match in page:
                if on_match:
                    on_match(match)
                after_seq = after.seq if after and match.no == resumed else 0
                if own := fetched.pop(match.no, None):
                    yield from own.lines[bisect_right(own.seqs, after_seq) :]
                else:
                    yield from _lines_of(database, match.no, after_seq)

    return lines()


def _demand_archive(connection: Connection, selection: Selection, first_no: int) -> None:
    condition, values = selection.where()
    query = f"""
        SELECT no FROM matches
        WHERE no BETWEEN %(first)s AND (SELECT max(last_match) FROM archive_files) AND {condition}
          AND (SELECT file_no FROM packs WHERE match_no = no) IS NOT NULL ORDER BY no LIMIT 1
    """
    first = [no for (no,) in connection.execute(query, values | {"first": first_no})]
    for trouble in out_of_reach(connection, first).values():
        raise trouble


def _fetch_archived(database: Database, matches: list[StoredMatch]) -> dict[int, Lines]:
    query = "SELECT match_no FROM packs WHERE match_no = ANY(%s::bigint[]) AND file_no IS NOT NULL"
    with database.connection() as connection:
        numbers = [no for (no,) in connection.execute(query, [[match.no for match in matches]])]
        return dict(
            zip(numbers, read_numbered(connection, [(no, 1, MAX_SEQ) for no in numbers]), strict=True)
        )


def _lines_of(database: Database, no: int, after_seq: int) -> Iterator[bytes]:
    # No connection is held while a slow reader takes the lines.
    while True:
        with database.connection() as connection:
            rows = read_lines(connection, no, after_seq + 1, limit=EVENTS_PER_PAGE)
        yield from (line for _, line in rows)
        if len(rows) < EVENTS_PER_PAGE:
            return
        after_seq = rows[-1][0]
