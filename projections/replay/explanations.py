"""Why a stored event is legal or not, how its points came about, and whether another move was allowed."""

from typing import Any

from events.files.readers.respelling import GAMES
from events.files.spelling import Ambiguous
from events.languages import Language
from events.model.decode import load
from events.refusals import Invalid
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.games import game_named
from projections.games.game import Line
from projections.games.table import Table
from projections.replay.stored import stretch_at, table_at

# What an event calls a list of its game's pieces.
PIECES = ("cards", "tiles")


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
        if seq in (settlement.seq, settlement.settled_seq):
            lines += game.explain_settlement(settlement, language)
    return {"match": match.match, "seq": seq, **_worded(table, seq, lines)}


def what_if(
    connection: Connection,
    match: StoredMatch,
    seq: int | None,
    seat: int,
    cards: str | None,
    language: Language = "en",
) -> dict[str, Any]:
    """Whether, right after `seq`, `seat` could have played `cards` or, with none, have won."""
    game = game_named(match.game)
    try:
        move = game.proposed_move(seat, None if cards is None else _spelt(match.game, cards))
    except (ValueError, Ambiguous) as error:
        raise Invalid(f"cards: {error}", field="cards") from None
    table, seq = table_at(connection, match, seq)
    event = load({"match": match.match, "seq": seq + 1, **move})
    lines = list(game.explain(table, event, language))
    answer = _worded(table, event.seq, lines)
    return {"match": match.match, "seq": seq, "move": move, "allowed": answer["code"] is None, **answer}


def _spelt(game: str, cards: str) -> list[str]:
    """Cards or tiles in any spelling that a file may have them in."""
    spellers = GAMES[game].fields
    spelt = next(spellers[name] for name in PIECES if name in spellers)(cards)
    if not isinstance(spelt, list) or not spelt or not all(isinstance(card, str) for card in spelt):
        raise ValueError("give the cards between spaces or commas")
    return spelt


def _worded(table: Table, seq: int, lines: list[Line]) -> dict[str, Any]:
    return {
        "code": next((finding.code for finding in table.findings if finding.seq == seq), None),
        "text": "\n".join(line.text for line in lines),
        "rules": list(dict.fromkeys(rule for line in lines for rule in line.rules)),
        "lines": [{"text": line.text, "rules": list(line.rules)} for line in lines],
    }
