"""Setting, reading and ending a room's prize plan."""

from collections.abc import Sequence
from typing import Any

from events.languages import Sentence
from events.model.limits import MAX_OPTION, MAX_POINTS
from events.refusals import Invalid
from events.store.decisions import lock_stream
from events.store.recording import record
from projections.ledger.prizes import Plan, PlanSet, plan_stream, read_plan
from projections.ledger.rewards import Measure
from projections.ledger.statements.decisions import statements_stream
from service.usecases.caller import Caller

MAX_PLACES = 1_000
MAX_MIN_MATCHES = MAX_OPTION

BAD_PRIZES = Sentence(
    f"prizes: expected up to {MAX_PLACES:,} figures, each from 0 to {MAX_POINTS:,}",
    f"prizes：最多 {MAX_PLACES:,} 个名次，每项奖励须在 0 至 {MAX_POINTS:,} 之间",
)
BAD_MINIMUM = Sentence(
    f"min_matches: expected 0 to {MAX_MIN_MATCHES:,}", f"min_matches：须在 0 至 {MAX_MIN_MATCHES:,} 之间"
)


def set_plan(
    caller: Caller,
    room: str,
    by: Measure,
    prizes: Sequence[int],
    game: str | None = None,
    min_matches: int = 0,
) -> dict[str, Any]:
    """It holds for every statement closed from now on. With no prizes, it ends the room's plan."""
    caller.check_room(room)
    if len(prizes) > MAX_PLACES or not all(0 <= prize <= MAX_POINTS for prize in prizes):
        raise Invalid(BAD_PRIZES, field="prizes")
    if not 0 <= min_matches <= MAX_MIN_MATCHES:
        raise Invalid(BAD_MINIMUM, field="min_matches")
    return _decide(caller, room, Plan(by, tuple(prizes), game, min_matches) if prizes else None)


def end_plan(caller: Caller, room: str) -> dict[str, Any]:
    caller.check_room(room)
    return _decide(caller, room, None)


def plan_of(caller: Caller, room: str) -> dict[str, Any]:
    caller.check_room(room)
    with caller.database.connection() as connection:
        return _shown(room, read_plan(connection, room))


def _decide(caller: Caller, room: str, plan: Plan | None) -> dict[str, Any]:
    with caller.database.transaction() as connection:
        # A closing holds this while it makes sure of the plan, so each statement is before or after.
        lock_stream(connection, statements_stream(room))
        if plan != read_plan(connection, room):
            record(connection, plan_stream(room), PlanSet(key=caller.key.id, plan=plan))
    caller.wake("seal")
    return _shown(room, plan)


def _shown(room: str, plan: Plan | None) -> dict[str, Any]:
    if plan is None:
        return {"room": room, "by": None, "prizes": [], "game": None, "min_matches": 0}
    terms = {"by": plan.by, "prizes": list(plan.prizes), "game": plan.game, "min_matches": plan.min_matches}
    return {"room": room, **terms}
