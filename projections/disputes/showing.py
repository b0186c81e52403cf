"""A dispute as the API and the command show it."""

from collections.abc import Iterator
from typing import Any

from events.store.decisions import Decision
from events.store.matches import StoredMatch
from projections.disputes.case import Case, Move, Noted, Opened, Previewed, Rejected, Reversed, Upheld

STEP_NAMES: dict[type[Decision], str] = {
    Opened: "opened",
    Noted: "noted",
    Previewed: "dry_run",
    Upheld: "upheld",
    Rejected: "rejected",
    Reversed: "reversed",
}


def heading(case: Case) -> dict[str, Any]:
    opened = case.opened
    about = {name: getattr(opened, name) for name in ("match", "room", "seq", "player", "text", "void")}
    return {"id": case.id, "status": case.status, "opened_at": opened.at, **about}


def describe(case: Case, match: StoredMatch) -> dict[str, Any]:
    """`changes` are those of the latest step that can have any: a dry run, the upholding or the reversal."""
    every: list[Decision] = [case.opened, *case.steps]
    steps: list[dict[str, Any]] = [
        {
            "step": STEP_NAMES[type(step)],
            "at": step.at,
            "key": step.key,
            "text": getattr(step, "text", None),
            "version": getattr(step, "version", None),
            "changes": [row for move in getattr(step, "moves", ()) for row in _changes(move, match)],
        }
        for step in every
    ]
    deciding = [step for step in steps if step["step"] != "noted"]
    return heading(case) | {"answer": case.opened.answer, "changes": deciding[-1]["changes"], "steps": steps}


def _changes(move: Move, match: StoredMatch) -> Iterator[dict[str, Any]]:
    """A row for each account that moves, the house included, so that they sum to zero."""
    players = [*match.players, None]
    balances, moved = [*move.before, -sum(move.before)], [*move.points, -sum(move.points)]
    for player, before, points in zip(players, balances, moved, strict=True):
        if points:
            account = {"account": "house" if player is None else "player", "player": player}
            yield {"seq": move.seq, **account, "before": before, "points": points, "after": before + points}
