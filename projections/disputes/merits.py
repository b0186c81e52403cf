"""The audit's answer to a dispute: what the record and the rules say about it."""

from typing import Any

from events.languages import LANGUAGES, Sentence, said
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.disputes.case import Case
from projections.disputes.scope import Scope
from projections.games import game_named
from projections.replay.explanations import explain
from projections.replay.report import finding_report
from projections.replay.stored import stretch_at

Answer = dict[str, Any]

NOT_CHECKED = Sentence(
    "The match is set aside, so its play is not checked yet.", "对局已被搁置，牌局尚未核对。"
)


def answer_to(connection: Connection, scope: Scope, seq: int | None) -> Answer:
    """The event explained, with the findings, payments and notes of its deal, or of every closed deal."""
    match = scope.book.match
    explanation = {language: explain(connection, match, seq or 1, language) for language in LANGUAGES}
    return {"explanation": explanation, **_facts(scope, seq)}


def no_answer_yet(connection: Connection, match: StoredMatch, seq: int | None) -> Answer:
    """One that takes no replay. It is renewed once the match can be replayed."""
    # Refuses a `seq` that is not stored.
    stretch_at(connection, match, seq or 1)
    words = {language: NOT_CHECKED.say(language) for language in LANGUAGES}
    about = {"match": match.match, "seq": seq or 1, "code": None, "rules": [], "lines": []}
    explanation = {language: about | {"text": text} for language, text in words.items()}
    nothing: Answer = {name: [] for name in ("deals", "findings", "settlements", "strays", "notes")}
    return nothing | {
        "explanation": explanation,
        "deal": 0,
        "open": False,
        "unchecked": [words],
        "settlement": None,
    }


def renewed_answer(connection: Connection, scope: Scope, case: Case) -> Answer | None:
    """A new answer, if the record has more to say. One on which a closed deal was decided is kept."""
    kept, seq = case.answer, case.opened.seq
    if case.status != "open" and not kept.get("open", kept["settlement"] is None):
        return None
    fresh = _facts(scope, seq)
    # An answer of version 1.0.0 has only some of these.
    same = all(_gist(kept[name]) == _gist(fresh[name]) for name in fresh.keys() & kept.keys())
    return None if same else answer_to(connection, scope, seq)


def last_seq_shown(answer: Answer, seq: int | None) -> int:
    """The latest event whose cards an answer may show. One for a whole match keeps to closed deals."""
    if seq is None:
        return 1
    # What is said of a payment names no card, though the payment may have come in a later deal.
    strays = {stray["seq"] for stray in answer.get("strays", ())}
    told = {found["seq"] for found in answer["findings"] if found["code"] != "wrong_settlement"} - strays
    return max([seq, *told, answer["settlement"]["seq"] if answer["settlement"] else 1])


def _facts(scope: Scope, seq: int | None) -> Answer:
    game, units = game_named(scope.book.match.game), scope.book.units
    settlements = [settlement.report() for settlement in scope.settlements]
    paid = {
        p.seq: list(p.points) for decision in scope.book.decisions for p in getattr(decision, "payments", ())
    }
    return {
        "deal": scope.deals[0] if seq and scope.deals else 0,
        "deals": scope.deals,
        "open": scope.open,
        "findings": [finding_report(game, finding) for finding in scope.findings],
        "unchecked": [{language: said(line, language) for language in LANGUAGES} for line in scope.unchecked],
        "settlement": settlements[0] if seq and settlements else None,
        "settlements": settlements,
        "strays": [{"seq": at, "paid": paid[at]} for at in scope.units if units[at].first.stray],
        "notes": [{"seq": note.seq, "seat": note.seat, "what": note.what} for note in scope.notes],
    }


def _gist(value: Any) -> Any:
    """Less the wording, which a newer version may change."""
    if isinstance(value, dict):
        return {name: value.get(name) for name in ("seq", "code", "points", "paid")}
    return list(map(_gist, value)) if isinstance(value, list) else value
