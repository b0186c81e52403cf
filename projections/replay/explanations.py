"""Why a stored event is legal or not, how its points came about, and whether another move was allowed."""

from typing import Any

from events.files.readers.respelling import GAMES
from events.files.spelling import Ambiguous
from events.languages import Language, Sentence
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.games import game_named
from projections.games.game import Line
from projections.games.table import Finding
from projections.games.what_if import Question, unclear, what_if_of
from projections.replay.stored import settlements_of, stretch_at, table_at

# What an event calls a list of its game's pieces.
PIECES = ("cards", "tiles")
NO_PIECES = Sentence("give the cards between spaces or commas", "请用空格或逗号分隔各张牌")


def explain(
    connection: Connection, match: StoredMatch, seq: int | None = None, language: Language = "en"
) -> dict[str, Any]:
    """The event at `seq`, or else the last that can be replayed.

    The event that closes a deal, and the server's `settled` for it, both get the settlement's lines.
    """
    game, stretch = game_named(match.game), stretch_at(connection, match, seq)
    table, events = stretch.table, stretch.events
    if seq is None:
        seq = events[-1].seq if events else 1
    table.replay(event for event in events if event.seq < seq)
    event = stretch.started if seq == 1 else events[seq - events[0].seq]
    lines = list(game.explain(table, event, language))
    # What the server paid comes later than the event that closed the deal.
    table.replay(event for event in events if event.seq > seq)
    for settlement in table.settlements:
        if seq == settlement.seq:
            [settlement] = [own for own in settlements_of(connection, match, stretch) if own.seq == seq]
        if seq in (settlement.seq, settlement.settled_seq):
            lines += game.explain_settlement(settlement, language)
    finding = next((found for found in table.findings if found.seq == seq), None)
    return {"match": match.match, "seq": seq, **_worded(finding, lines)}


def what_if(
    connection: Connection, match: StoredMatch, seq: int | None, question: Question, language: Language = "en"
) -> dict[str, Any]:
    """Whether a move could have been made right after `seq`."""
    table, seq = table_at(connection, match, seq)
    move, refusal, lines = what_if_of(match.game).answer(table, seq, question, language)
    return {"match": match.match, "seq": seq, "move": move, "allowed": not refusal, **_worded(refusal, lines)}


def pieces_in(game: str, text: str) -> tuple[str, ...]:
    """Cards or tiles in any spelling that a file may have them in."""
    spellers = GAMES[game].fields
    try:
        spelt = next(spellers[name] for name in PIECES if name in spellers)(text)
    except Ambiguous as error:
        raise unclear("cards", error.message) from None
    if not isinstance(spelt, list) or not spelt or not all(isinstance(card, str) for card in spelt):
        raise unclear("cards", NO_PIECES)
    return tuple(spelt)


def _worded(finding: Finding | None, lines: list[Line]) -> dict[str, Any]:
    return {
        "code": finding.code if finding else None,
        "text": "\n".join(line.text for line in lines),
        "rules": list(dict.fromkeys(rule for line in lines for rule in line.rules)),
        "lines": [{"text": line.text, "rules": list(line.rules)} for line in lines],
    }
