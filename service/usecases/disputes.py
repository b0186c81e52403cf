"""Taking a dispute's steps: open, note, uphold, reject and reverse."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from events.refusals import Conflict, Invalid
from events.store.database import Connection, Database
from events.store.decisions import lock_stream, record
from events.store.matches import StoredMatch, find_match, lock_matches
from projections.disputes.case import (
    CASES,
    Case,
    Move,
    Noted,
    Opened,
    Previewed,
    Rejected,
    Reversed,
    Status,
    Step,
    Upheld,
    find_case,
)
from projections.disputes.merits import answer_at, ruling, unit_at
from projections.ledger import corrections
from projections.ledger.book import Book, read_books
from projections.ledger.decisions import Adjusted, Figures
from projections.ledger.posting import post
from workers.jobs.score import score_now


class Desk:
    """Where one key works on disputes. `rooms` are those that it may see; None is all."""

    def __init__(self, database: Database, key: str, rooms: Collection[str] | None = None) -> None:
        self._database = database
        self._key = key
        self._rooms = rooms

    def open(
        self, match: StoredMatch, seq: int, text: str, player: str | None, *, void: bool = False
    ) -> Case:
        if player is not None and player not in match.players:
            raise Invalid(f"player: {player!r} did not sit at match {match.match!r}", field="player")
        case_id = secrets.token_hex(6)
        with self._database.transaction() as connection:
            answer = answer_at(connection, match, seq)
            about: dict[str, Any] = {"match": match.match, "room": match.room, "seq": seq, "player": player}
            opened = Opened(key=self._key, text=text, void=void, answer=answer, **about)
            return self._take(connection, case_id, opened)

    def note(self, case_id: str, text: str) -> Case:
        with self._held(case_id) as (connection, _):
            return self._take(connection, case_id, Noted(key=self._key, text=text))

    def reject(self, case_id: str, text: str | None = None) -> Case:
        with self._held(case_id, "open") as (connection, _):
            return self._take(connection, case_id, Rejected(key=self._key, text=text))

    def uphold(
        self,
        case_id: str,
        points: Figures | None = None,
        text: str | None = None,
        *,
        dry_run: bool = False,
        seen: int | None = None,
    ) -> Case:
        """Score the unit anew, by the rules or with `points`. The case's last step says what that moves.

        `seen` is the version of the dry run that the caller saw; without it, that of its key's latest.
        """
        with self._database.connection() as connection:
            match = find_match(connection, find_case(connection, case_id, self._rooms).opened.match)
        # A `settled` that no worker has reached yet may be the very thing complained of.
        score_now(self._database, match.no)
        with self._held(case_id, "open") as (connection, case):
            book = _locked_book(connection, match)
            version, decisions = self._remedy(connection, case, book, points)
            moves = _moves(book, decisions)
            if dry_run:
                return self._take(connection, case_id, Previewed(key=self._key, version=version, moves=moves))
            if (case.version_seen_by(self._key) if seen is None else seen) not in (None, version):
                raise Conflict("the ledger has moved since the dry run; nothing was posted: run it again")
            case = self._take(connection, case_id, Upheld(key=self._key, text=text, moves=moves))
            post(connection, [(book, decisions)])
            return case

    def reverse(self, case_id: str, text: str | None = None) -> Case:
        with self._held(case_id, "upheld") as (connection, case):
            book = _locked_book(connection, find_match(connection, case.opened.match))
            decisions = corrections.reverse(book, case.stream, self._key)
            case = self._take(
                connection, case_id, Reversed(key=self._key, text=text, moves=_moves(book, decisions))
            )
            post(connection, [(book, decisions)])
            return case

    def _remedy(
        self, connection: Connection, case: Case, book: Book, points: Figures | None
    ) -> tuple[int, list[Adjusted]]:
        """What upholding would post, and the version of what that rests on."""
        if book.voided_by:
            raise Conflict(f"match {book.match.match!r} is void already", reason=book.voided_by)
        if case.opened.void:
            if points is not None:
                raise Invalid("points: a void takes none, as it undoes the whole match", field="points")
            return len(book.decisions), [corrections.void(book, case.stream, self._key)]
        unit = unit_at(connection, book, case.opened.seq)
        options, due = ruling(connection, book, unit) if points is None else (None, points)
        change = corrections.scored_anew(unit, due, unit.scoring.overrides, by_hand=points is not None)
        if corrections.changes_nothing(unit, change):
            return unit.version, []
        return unit.version, [corrections.adjustment(book, case.stream, self._key, [change], options=options)]

    @contextmanager
    def _held(self, case_id: str, status: Status | None = None) -> Iterator[tuple[Connection, Case]]:
        with self._database.transaction() as connection:
            lock_stream(connection, find_case(connection, case_id, self._rooms).stream)
            case = find_case(connection, case_id)
            if status not in (None, case.status):
                raise Conflict(f"dispute {case_id} is {case.status}, not {status}", state=case.status)
            yield connection, case

    def _take(self, connection: Connection, case_id: str, step: Opened | Step) -> Case:
        record(connection, f"case:{case_id}", step)
        CASES.refresh(connection, f"case:{case_id}")
        return find_case(connection, case_id)


def _locked_book(connection: Connection, match: StoredMatch) -> Book:
    lock_matches(connection, [match.no])
    return read_books(connection, [match])[match.no]


def _moves(book: Book, decisions: list[Adjusted]) -> tuple[Move, ...]:
    changes = (change for decision in decisions for change in decision.changes)
    return tuple(Move(c.seq, book.units[c.seq].balance, c.points, c.due) for c in changes)
