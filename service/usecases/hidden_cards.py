"""The open-deal guard: the way in which a use case reads whatever may show a hidden card."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from events.languages import Language
from events.refusals import Forbidden
from events.store import exporting
from events.store.database import Connection
from events.store.exporting import Cursor
from events.store.lines import last_seq
from events.store.matches import StoredMatch
from events.store.selection import Selection
from projections.replay.closed_deals import clean_through
from service.access import open_deals
from service.usecases.caller import Caller


@dataclass(slots=True)
class Showing:
    """A match that is being read for an answer. The use case says how much of it the answer shows."""

    connection: Connection
    match: StoredMatch
    # The latest event whose cards the answer shows. Left unset, it is the last one stored.
    through: int | None = None
    # Stored lines that the answer gives as they are, `meta` and all.
    lines: Sequence[bytes] | Sequence[str] = ()


@contextmanager
def showing_cards(
    caller: Caller, match: str | StoredMatch, what: str, *, whole: bool = False
) -> Iterator[Showing]:
    """Read an answer about a match, given by id or replay code, and guard it as the block ends.

    If the answer reaches into an open deal, a key that may not see it is refused, and any other's look is
    recorded under `what`. An answer of the `whole` match is read in one snapshot, and a key that may not see
    all of it is refused before the block, so that no other refusal tells it to try again.
    """
    refuse_first = whole and not caller.key.sees_open_deals
    with ExitStack() as held:
        connection = held.enter_context(caller.database.snapshot() if whole else caller.database.connection())
        found = caller.match(connection, match, or_code=True) if isinstance(match, str) else match
        showing = Showing(connection, found)
        if refuse_first:
            _guard(caller, connection, showing, what)
        yield showing
        # Recording a look is a write, which a snapshot can't take. Any other connection is kept, with what
        # it has fetched from the archive.
        if whole:
            held.close()
            connection = held.enter_context(caller.database.connection())
        if not refuse_first:
            _guard(caller, connection, showing, what)
        lines = (line.encode() if isinstance(line, str) else line for line in showing.lines)
        if open_deals.withholds_meta(connection, caller.key, found, lines):
            raise Forbidden(open_deals.IN_PLAY.fill(match=found.match), match=found.match)


def screen_findings(
    caller: Caller,
    connection: Connection,
    match: StoredMatch,
    findings: Collection[dict[str, Any]],
    language: Language,
    what: str,
    *,
    unread_after: int | None = None,
) -> None:
    """A finding's message may name a card in a hand: in an open deal, withhold it or record the look.

    Of a match that the archive can't give now, all that follows `unread_after` counts as open.
    """
    if not findings:
        return
    closed = open_deals.closed_through(connection, match) if unread_after is None else unread_after
    withheld = open_deals.WITHHELD if unread_after is None else open_deals.UNREAD
    hidden = [finding for finding in findings if finding["seq"] > closed]
    if not caller.key.sees_open_deals:
        for finding in hidden:
            finding["message"] = withheld.say(language)
    elif hidden:
        _admit(caller, connection, match, max(finding["seq"] for finding in hidden), what, closed)


def export_lines(
    caller: Caller,
    selection: Selection,
    after: Cursor | None,
    on_match: Callable[[StoredMatch], None] | None = None,
) -> Iterator[bytes]:
    """The selected matches' stored lines, with the look at each open deal recorded before its first line."""
    # The match being read, until a look at it is recorded.
    current: StoredMatch | None = None
    seq = closed = 0

    def begin(match: StoredMatch) -> None:
        nonlocal current, seq, closed
        current, seq = match, after.seq if after and after.match == match.match else 0
        with caller.database.connection() as connection:
            closed = clean_through(connection, match)
        if on_match:
            on_match(match)

    def watched(lines: Iterator[bytes]) -> Iterator[bytes]:
        nonlocal current, seq, closed
        for line in lines:
            # There is no gap up to `closed`, so counting lines is enough.
            seq += 1
            if current and seq > closed:
                with caller.database.connection() as connection:
                    closed = open_deals.closed_through(connection, current)
                    if seq > closed:
                        last = last_seq(connection, current.no)
                        _admit(caller, connection, current, last, "export", closed)
                        current = None
            yield line

    return watched(exporting.export_lines(caller.database, selection, after, begin))


def _guard(caller: Caller, connection: Connection, showing: Showing, what: str) -> None:
    through = last_seq(connection, showing.match.no) if showing.through is None else showing.through
    closed = open_deals.closed_through(connection, showing.match)
    if through > closed:
        _admit(caller, connection, showing.match, through, what, closed)


def _admit(
    caller: Caller, connection: Connection, match: StoredMatch, seq: int, what: str, closed: int
) -> None:
    open_deals.admit(connection, caller.key, match, seq, what, closed)
    caller.wake("seal")
