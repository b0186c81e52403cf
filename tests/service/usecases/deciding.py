"""Short ways to take a dispute's or a re-scoring's steps on a store."""

from datetime import UTC, datetime

from service.access.keys import Key
from service.usecases import disputes, remedies, rescores
from service.usecases.caller import Caller
from service.usecases.selection import Chosen


def caller_of(database, key="key", role="operator", rooms=None):
    return Caller(Key(key, role, rooms, None, datetime.now(UTC), None, None), database, lambda job: None)


def complain(caller, match, seq=None, **how):
    """Gives the case's id."""
    complaint = disputes.Complaint(match, how.pop("text", "it should have been less"), seq, **how)
    return disputes.open_dispute(caller, complaint)[0]["id"]


def upheld(database, match, seq=None, points=None, **how):
    caller = caller_of(database)
    return remedies.uphold(caller, complain(caller, match, seq, **how), points)["id"]


def tried(caller, options=None, **chosen):
    """Gives the id of a re-scoring whose dry run is over."""
    started = rescores.start_rescoring(caller, Chosen(**chosen), options or {})
    return rescores.finish_dry_run(caller, started["id"], alone=True)["id"]
