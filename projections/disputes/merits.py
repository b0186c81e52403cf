"""What the record and the rules say about a disputed event."""

from typing import Any, get_args

from events.languages import Language
from events.model.overrides import with_options
from events.refusals import Conflict
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.games import game_named
from projections.games.table import Settlement
from projections.ledger.book import Book, Unit
from projections.ledger.decisions import Figures
from projections.replay.explanations import explain
from projections.replay.report import finding_report
from projections.replay.stored import read_records, replay_of, start_of, stretch_at


def answer_at(connection: Connection, match: StoredMatch, seq: int) -> dict[str, Any]:
    """The audit's answer: the event explained, with the findings and the settlement of its deal."""
    game, stretch = game_named(match.game), stretch_at(connection, match, seq)
    stretch.table.replay(stretch.events)
    settlement = _settlement_at(stretch.table.settlements, seq)
    return {
        "deal": stretch.table.deal,
        "explanation": {
            language: explain(connection, match, seq, language) for language in get_args(Language)
        },
        "findings": [finding_report(game, finding) for finding in stretch.table.findings],
        "settlement": settlement and settlement.report(),
    }


def unit_at(connection: Connection, book: Book, seq: int) -> Unit:
    """The unit that an event led to."""
    stretch = stretch_at(connection, book.match, seq)
    stretch.table.replay(stretch.events)
    settlement = _settlement_at(stretch.table.settlements, seq)
    if settlement is None or settlement.seq not in book.units:
        raise Conflict(
            f"seq {seq} of match {book.match.match!r} is in no settled deal, so no points can move"
        )
    return book.units[settlement.seq]


def ruling(connection: Connection, book: Book, unit: Unit) -> tuple[dict[str, Any], Figures]:
    """The options of a unit's latest scoring, and what the rules give under them."""
    match, start = book.match, start_of(book.match)
    replay = replay_of(read_records(connection, {match.no: start})[match.no], start)
    game, started = game_named(match.game), with_options(replay.started, unit.scoring.overrides)
    table = game.table(started)
    table.replay(replay.events)
    for settlement in table.settlements:
        if settlement.seq == unit.first.seq:
            return game.options(started), settlement.points
    raise Conflict(f"today's rules end no deal at seq {unit.first.seq}: give the points by hand")


def _settlement_at(settlements: list[Settlement], seq: int) -> Settlement | None:
    """A deal may be followed by a quit: the quit has only its own events, and what comes after them."""
    begun = [settlement for settlement in settlements[1:] if settlement.seq <= seq]
    return begun[-1] if begun else next(iter(settlements), None)
