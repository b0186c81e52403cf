"""The part of a match that a dispute is about: one deal with its payments, or every closed deal."""

from dataclasses import dataclass

from events.model.limits import MAX_SEQ
from events.model.types import Noted
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.games.table import Finding, Settlement
from projections.ledger.book import Book, read_books
from projections.ledger.corrections import with_missed
from projections.ledger.decisions import Scored
from projections.ledger.first_scoring import missed
from projections.replay.closed_deals import closed_through
from projections.replay.sections import Replay, Section
from projections.replay.stored import read_records, replay_of, start_of

MOST_NOTES = 100
# The states that outlast a deal, by the note that lifts each.
LIFTED_BY = {"manual_play": "auto_play", "reconnected": "disconnected"}


@dataclass(frozen=True, slots=True)
class Scope:
    # Played from the match's start, under the recorded options.
    replay: Replay
    # The book as the ledger has it, the payments that it lacks, and the book with those.
    stored: Book
    missed: Scored | None
    book: Book
    # Each deal's number, by the `seq` at which it begins.
    deal_from: dict[int, int]
    settlements: list[Settlement]
    # The units that upholding scores anew. The disputed one comes first, then stray payments.
    units: list[int]
    findings: list[Finding]
    unchecked: list[str]
    notes: list[Noted]
    # Whether the disputed deal, or any deal of a whole match, may still be in play.
    open: bool
    # The last `seq` at which no deal was.
    closed_through: int

    @property
    def deals(self) -> list[int]:
        return sorted(set(self.deal_from.values()) - {0})


def scope_of(connection: Connection, match: StoredMatch, seq: int | None) -> Scope:
    # The book first: the events read after it cover every unit in it.
    stored = read_books(connection, [match])[match.no]
    start = start_of(match)
    replay = replay_of(read_records(connection, {match.no: start})[match.no], start)
    sections = list(replay.sections())
    lacking = missed(stored, replay)
    book = with_missed(stored, lacking)
    closed = closed_through(connection, match)
    if seq is None:
        chosen = [section for section in sections if section.bookmark.seq <= closed]
        settlements = [s for section in chosen for s in section.settlements]
        units, is_open = sorted(book.units), closed < replay.through
    else:
        chosen, settlements, units = _one_deal(sections, book, seq)
        is_open = chosen[0].bookmark.seq > closed
    spans = [range(section.bookmark.seq, section.end) for section in chosen]
    # A `settled` belongs to its own deal, though it may lie in the next (H7).
    paying = {*units, *(settlement.settled_seq for settlement in settlements)}
    others = {settlement.settled_seq for settlement in replay.table.settlements} - paying
    findings = [
        found
        for found in replay.table.findings
        if (found.seq in paying or (any(found.seq in span for span in spans) and found.seq not in others))
        and (seq is not None or found.seq <= closed or found.code == "wrong_settlement")
    ]
    last = chosen[-1].end - 1 if seq is not None else closed
    return Scope(
        replay,
        stored,
        lacking,
        book,
        {section.bookmark.seq: section.deal for section in chosen},
        settlements,
        units,
        findings,
        [line for section in chosen for line in section.unchecked],
        _notes(replay, chosen[0].bookmark.seq, last, seq or 1),
        is_open,
        closed,
    )


def _one_deal(
    sections: list[Section], book: Book, seq: int
) -> tuple[list[Section], list[Settlement], list[int]]:
    strays = [at for at, unit in book.units.items() if unit.first.stray]
    every = [(section, settlement) for section in sections for settlement in section.settlements]
    holding = next((section for section in sections if seq < section.end), sections[-1])
    if seq in strays:
        return [holding], [], [seq]
    # A deal may be followed by a quit: the quit has only its own events, and what comes after them.
    begun = [settlement for settlement in holding.settlements[1:] if settlement.seq <= seq]
    own = [(holding, settlement) for settlement in begun[-1:] or holding.settlements[:1]]
    paid = [(section, settlement) for section, settlement in every if settlement.settled_seq == seq]
    if not (paid or own):
        return [holding], [], [at for at in strays if holding.bookmark.seq <= at < holding.end]
    [(section, settlement)] = paid or own
    # A second `settled` before the next settlement charges this deal twice (H8).
    following = min((other.seq for _, other in every if other.seq > settlement.seq), default=MAX_SEQ + 1)
    units = [settlement.seq, *(at for at in strays if section.bookmark.seq <= at < following)]
    return [section], [settlement], units if settlement.seq in book.units else []


def _notes(replay: Replay, first: int, last: int, near: int) -> list[Noted]:
    """The server's notes from `first` to `last`, and those of takeovers and absences that stood then."""
    standing: dict[tuple[int | None, str], Noted] = {}
    within = []
    for event in replay.events[: last - 1]:
        if not isinstance(event, Noted):
            continue
        if event.seq >= first:
            within.append(event)
        elif event.what in LIFTED_BY:
            standing.pop((event.seat, LIFTED_BY[event.what]), None)
        elif event.what in LIFTED_BY.values():
            standing[event.seat, event.what] = event
    nearest = sorted(within, key=lambda note: abs(note.seq - near))[:MOST_NOTES]
    return sorted([*standing.values(), *nearest], key=lambda note: note.seq)
