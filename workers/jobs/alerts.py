"""Raising and clearing alerts."""

import secrets
from collections.abc import Collection, Iterator, Mapping

from events.store.database import Connection, Database
from events.store.decisions import lock_stream
from events.store.recording import record
from projections.alerts.alert import ALERTS, KINDS, Cleared, Kind, Raised, Subject, list_alerts, stream_of
from projections.alerts.jumps import jumps
from projections.alerts.rates import Jump
from projections.alerts.stalled import stalled
from workers.jobs.job import Job
from workers.queue.backlog import oldest_waits

# A lag is raised at the first figure and cleared under the second, so that it doesn't flap.
LAG_SECONDS: dict[Kind, tuple[int, int]] = {"scoring_lag": (60, 10), "seal_lag": (120, 60)}

Signs = Mapping[Subject, int | Jump]


def watch(database: Database) -> None:
    """Make the alerts that stand those that hold now."""
    with database.snapshot() as connection:
        standing = _standing(connection, KINDS)
        signs: Signs = dict(
            [*_lags(oldest_waits(connection), standing), *stalled(connection), *jumps(connection, standing)]
        )
    _settle(database, KINDS, standing, signs)


def watch_lags(database: Database, standing: list[Raised], waits: tuple[float, float]) -> bool:
    """The lags alone, for whoever has read the status: with no worker alive, nobody else would raise them.

    It tells whether the alerts that were read as `standing` are now out of date.
    """
    lags = [alert for alert in standing if alert.subject.kind in LAG_SECONDS]
    return _settle(database, LAG_SECONDS, lags, dict(_lags(waits, lags)))


def _standing(connection: Connection, kinds: Collection[Kind]) -> list[Raised]:
    raised = (alert.raised for alert in list_alerts(connection, standing=True))
    return [alert for alert in raised if alert.subject.kind in kinds]


def _lags(waits: tuple[float, float], standing: list[Raised]) -> Iterator[tuple[Subject, int]]:
    raised = {alert.subject for alert in standing}
    for (kind, limits), seconds in zip(LAG_SECONDS.items(), waits, strict=True):
        if seconds >= limits[Subject(kind) in raised]:
            yield Subject(kind), int(seconds)


def _settle(database: Database, kinds: Collection[Kind], standing: list[Raised], signs: Signs) -> bool:
    """Raise and clear alerts of these kinds, and tell whether `standing` is now out of date."""
    new = signs.keys() - {alert.subject for alert in standing}
    over = [alert for alert in standing if alert.subject not in signs]
    if not (new or over):
        return False
    with database.transaction() as connection:
        lock_stream(connection, "alerts")
        # Another worker has acted since we looked. The next look starts from what it did.
        if _standing(connection, kinds) != standing:
            return True
        [(newest,)] = connection.execute("SELECT coalesce(max(no), 0) FROM matches")
        steps: list[Raised | Cleared] = [Cleared(id=a.id, subject=a.subject, through_no=newest) for a in over]
        for step in steps + [_raised(subject, signs[subject]) for subject in new]:
            record(connection, stream_of(step.id), step)
            ALERTS.refresh(connection, stream_of(step.id))
    return True


def _raised(subject: Subject, sign: int | Jump) -> Raised:
    alert_id = f"a{secrets.token_hex(6)}"
    if isinstance(sign, Jump):
        return Raised(id=alert_id, subject=subject, jump=sign)
    return Raised(id=alert_id, subject=subject, count=sign)


# In a thread of its own, so that it is not kept waiting by the very backlog that it should report.
JOB = Job("alerts", lambda worker: watch(worker.database), lambda _: 1, every_seconds=10, own_thread=True)
