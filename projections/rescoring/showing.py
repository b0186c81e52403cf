"""A re-scoring as the API and the command show it."""

from datetime import UTC, datetime
from typing import Any

from events.languages import Language, said
from events.store.database import Connection
from events.store.decisions import Decision
from projections.rescoring.postings import Posting, posting_of
from projections.rescoring.rescoring import Ready, Rescoring, matches_done
from projections.rescoring.results import count_left_alone, net_change

SELECTION = ("rooms", "game", "player", "since", "until", "matches")


def describe(connection: Connection, rescoring: Rescoring, language: Language) -> dict[str, Any]:
    start, done = rescoring.started, matches_done(connection, rescoring)
    elapsed = (datetime.now(UTC) - start.at).total_seconds()
    running = rescoring.status == "running"
    ready, posting = rescoring.ready, posting_of(connection, rescoring.id)
    every: list[Decision] = [start, *rescoring.steps]
    return {
        "id": rescoring.id,
        "status": rescoring.status,
        "selection": {name: getattr(start, name) for name in SELECTION if getattr(start, name) is not None},
        "options": start.options,
        "total": start.total,
        "done": done,
        "seconds_left": round(elapsed * (start.total - done) / done, 1) if running and done else None,
        "result": ready and _result(connection, rescoring.id, ready),
        "effects": ready and _effects(connection, rescoring.id, ready),
        "posting": posting and _progress(posting, language),
        "steps": [{"step": type(step).__name__.lower(), "at": step.at, "key": step.key} for step in every],
    }


def _result(connection: Connection, rescoring_id: str, ready: Ready) -> dict[str, int]:
    """Deals that come after the approval may add to what is left alone."""
    left_alone, _ = count_left_alone(connection, rescoring_id)
    return {"changed": ready.changed, "left_alone": left_alone, "gained": ready.gained, "lost": ready.lost}


def _effects(connection: Connection, rescoring_id: str, ready: Ready) -> dict[str, Any]:
    rise, fall = ready.net or net_change(connection, rescoring_id)
    return {"rise": rise, "fall": fall, "waiting": ready.waiting, "prizes": list(ready.prizes)}


def _progress(posting: Posting, language: Language) -> dict[str, Any]:
    refused = posting.refusal
    refusal = refused and {"detail": said(refused.message, language), **refused.facts}
    return {"step": posting.step, "done": posting.done, "total": posting.total, "refusal": refusal}
