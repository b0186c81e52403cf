"""The metrics that are read from the store at each scrape."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import product
from math import inf
from time import monotonic
from typing import TypeVar

from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from events.games import GAME_NAMES
from events.refusals import Unavailable
from events.store.archive.asking import last_asked
from events.store.archive.files import probe, totals
from events.store.database import Connection, Database
from events.store.health import write_trouble
from events.store.trouble import CAUSES
from projections.alerts.alert import KINDS, list_alerts
from projections.games import game_named
from projections.matches.builds import findings_by_build, latest_builds
from workers.queue import backlog
from workers.webhook.outbox import delivery

# Each build adds a series for every code.
MOST_BUILDS = 20
# A count of the findings that took longer is kept, for this many times as long as it took.
SLOW_COUNT_SECONDS = 0.5
KEPT_FOR = 200

Labels = TypeVar("Labels", bound=tuple[str, ...])


class FindingCounts:
    """Counting reads every finding, which a store with millions can't afford at each scrape."""

    def __init__(self) -> None:
        self._counts: dict[tuple[str | None, str], int] = {}
        self._kept_until = -inf

    def by_build_and_code(self, connection: Connection) -> dict[tuple[str | None, str], int]:
        if (began := monotonic()) >= self._kept_until:
            self._counts = findings_by_build(connection)
            if (took := monotonic() - began) > SLOW_COUNT_SECONDS:
                self._kept_until = began + took * KEPT_FOR
        return self._counts


class StoreGauges(Collector):
    """Every series is there from the start, at zero: a rule on a rise can't see one that first appears."""

    def __init__(self, database: Database, findings: FindingCounts) -> None:
        self._database = database
        self._findings = findings

    def collect(self) -> Iterator[GaugeMetricFamily]:
        trouble = write_trouble(self._database)
        yield _gauge("store_writable", "1 while the store can take events.", not trouble)
        causes = {(cause,): trouble is not None and cause == trouble.cause for cause in CAUSES}
        yield _gauges("store_trouble", "1 for the reason why it can't.", ["cause"], causes)
        if not (trouble and trouble.cause == "unreachable"):
            with suppress(Unavailable), self._database.connection() as connection:
                yield from [*_backlog(connection), *_archive(connection), *self._findings_found(connection)]

    def _findings_found(self, connection: Connection) -> Iterator[GaugeMetricFamily]:
        counts = self._findings.by_build_and_code(connection)
        by_code = Counter({(code,): 0 for game in GAME_NAMES for code in game_named(game).faults})
        for (_, code), count in counts.items():
            by_code[code,] += count
        yield _gauges("findings", "Findings in the store.", ["code"], by_code)
        pairs = product(latest_builds(connection, MOST_BUILDS), (code for (code,) in by_code))
        by_build = {pair: counts.get(pair, 0) for pair in pairs}
        yield _gauges("server_findings", "Those of the latest server builds.", ["server", "code"], by_build)


def _backlog(connection: Connection) -> Iterator[GaugeMetricFamily]:
    status, posting = backlog.status(connection), delivery(connection)
    yield _gauge("backlog", "Matches with replay, posting or sealing left to do.", status.backlog)
    yield _gauge("backlog_age_seconds", "How long the oldest replay has waited.", status.oldest_work_seconds)
    yield _gauge(
        "seal_lag_seconds",
        "How long the oldest event has waited for the sealer.",
        status.oldest_unsealed_seconds,
    )
    yield _gauge("waiting", "Matches whose replay waits on a gap.", status.waiting)
    yield _gauge("waiting_for_archive", "Matches whose late events wait for it.", status.waiting_for_archive)
    yield _gauge("set_aside", "Matches that made a worker fail.", status.set_aside)
    yield _gauge(
        "webhook_failures",
        "Posts in a row that the receiver didn't take.",
        posting.failures if posting else 0,
    )
    standing = Counter(alert.raised.subject.kind for alert in list_alerts(connection, standing=True))
    yield _gauges("alerts", "Alerts that stand.", ["kind"], {(kind,): standing[kind] for kind in KINDS})


def _archive(connection: Connection) -> Iterator[GaugeMetricFamily]:
    asked = last_asked(connection)
    yield _gauge("archive_bytes", "The size of the archive's files.", totals(connection).bytes)
    yield _gauge("archive_readable", "0 while it has files and can't be read.", not probe(connection))
    yield _gauge("archive_failing", "1 if the last try at archiving failed.", bool(asked and asked.error))


def _gauge(name: str, text: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"paipu_{name}", text, value)


def _gauges(name: str, text: str, labels: list[str], values: Mapping[Labels, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"paipu_{name}", text, labels=labels)
    for labelled, value in values.items():
        family.add_metric(labelled, value)
    return family
