"""What a billion events a day would take, worked out from a run's figures."""

from math import ceil

from tests.benchmarks.measuring import CORES

EVENTS_A_DAY = 10**9
PEAK_TO_MEAN = 3
PEAK = EVENTS_A_DAY * PEAK_TO_MEAN // 86_400
NIGHT_HOURS = 8
MONTH_DAYS = 30


def estimate(figures):
    """A need, its working and the estimate, for each figure that the run has."""
    for name, need in (
        ("http.service", "cores at the peak, one event a request"),
        ("import.drained", "cores at the peak, whole matches in bulk"),
    ):
        if rate := figures.get(name):
            working = f"{PEAK:,} events/s ÷ {rate / CORES:,.0f} for each core"
            yield need, working, f"{ceil(PEAK * CORES / rate):,}"
    for name, how in ("disk.live", "played live"), ("disk.imported", "in bulk"):
        if size := figures.get(name):
            working = f"{EVENTS_A_DAY:,} events × {size:.0f} bytes"
            yield f"disk for each day, {how}", working, f"{EVENTS_A_DAY * size / 1e9:,.0f} GB"
    if rate := figures.get("rescore.option"):
        events, seconds = MONTH_DAYS * EVENTS_A_DAY, NIGHT_HOURS * 3600
        need = f"workers to re-score {MONTH_DAYS} days in {NIGHT_HOURS} hours"
        yield (
            need,
            f"{events:,} events ÷ {seconds:,} s ÷ {rate:,.0f} events/s",
            f"{ceil(events / seconds / rate):,}",
        )
