"""A dispute as the API and the command show it."""

from collections.abc import Iterable
from functools import reduce
from typing import Any

from events.store.decisions import Decision
from events.store.matches import StoredMatch
from projections.disputes.case import (
    Case,
    Move,
    Noted,
    Opened,
    Previewed,
    Reassigned,
    Rejected,
    Reversed,
    Upheld,
)
from projections.disputes.remedy import posted_by
from projections.disputes.scope import Scope
from projections.ledger.decisions import ZEROS, minus, plus
from projections.ledger.first_scoring import news_for

STEP_NAMES: dict[type[Decision], str] = {
    Opened: "opened",
    Noted: "noted",
    Reassigned: "reassigned",
    Previewed: "dry_run",
    Upheld: "upheld",
    Rejected: "rejected",
    Reversed: "reversed",
}

Shown = dict[str, Any]


def receipt(case: Case) -> Shown:
    """All that a game server is told of a case, besides its reply."""
    about = {name: getattr(case.opened, name) for name in ("match", "room", "seq", "ticket")}
    return {"id": case.id, "status": case.status, "opened_at": case.opened.at, **about, "player": case.player}


def heading(case: Case, *, staff: bool) -> Shown:
    return receipt(case) | {"text": _text(case, case.opened, staff) or "", "void": case.opened.void}


def describe(case: Case, match: StoredMatch, *, staff: bool) -> Shown:
    """`changes` are those of the latest step that can have any: a dry run, the upholding or the reversal."""
    every: list[Decision] = [case.opened, *case.steps]
    steps: list[Shown] = [
        {
            "step": STEP_NAMES[type(step)],
            "at": step.at,
            "key": step.key,
            "text": _text(case, step, staff),
            "version": getattr(step, "version", None),
            "changes": changes(getattr(step, "moves", ()), match),
        }
        | ({"player": step.player} if isinstance(step, Reassigned) else {})
        for step in every
    ]
    deciding = [step for step in steps if step["step"] not in ("noted", "reassigned")]
    return heading(case, staff=staff) | {
        "collusion": case.opened.collusion if staff else None,
        "answer": case.answer,
        "renewed": case.answer is not case.opened.answer,
        "changes": deciding[-1]["changes"],
        "steps": steps,
    }


def standing(case: Case, scope: Scope) -> Shown:
    """How the disputed play stands in the ledger now. `owed` is None while some of the match is unscored."""
    book = scope.book
    units = [book.units[seq] for seq in scope.units]
    owed = reduce(plus, (minus(unit.due, unit.balance) for unit in units), ZEROS)
    reasons = (correction.reason for unit in units for correction in unit.corrections)
    return {
        "owed": None if news_for(scope.stored, scope.replay) else list(owed),
        "corrected_by": [reason for reason in dict.fromkeys(reasons) if reason != book.voided_by],
        "voided_by": book.voided_by,
        "posted": changes(posted_by(case, book), book.match),
        "missing_seq": scope.replay.missing_seq,
        "findings_elsewhere": len(scope.replay.table.findings) - len(scope.findings)
        if case.opened.seq
        else 0,
    }


def changes(moves: Iterable[Move], match: StoredMatch) -> list[Shown]:
    """A row for each account that moves, the house included, so that they sum to zero."""
    rows = []
    for move in moves:
        balances, moved = [*move.before, -sum(move.before)], [*move.points, -sum(move.points)]
        for player, before, points in zip([*match.players, None], balances, moved, strict=True):
            if points:
                account = {
                    "seq": move.seq,
                    "account": "house" if player is None else "player",
                    "player": player,
                }
                rows.append(account | {"before": before, "points": points, "after": before + points})
    return rows


def _text(case: Case, step: Decision, staff: bool) -> str | None:
    """What staff wrote is for staff, and so is a suspicion of collusion."""
    complaint = step is case.opened and case.opened.collusion is None
    return getattr(step, "text", None) if staff or complaint else None
