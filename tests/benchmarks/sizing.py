"""What a billion events a day would take, worked out from the measured figures."""

from math import ceil

from tests.benchmarks.measuring import CORES

EVENTS_A_DAY = 10**9
PEAK_TO_MEAN = 3
PEAK = EVENTS_A_DAY * PEAK_TO_MEAN // 86_400
NIGHT_HOURS = 8
MONTH_DAYS = 30
# One large server for PostgreSQL: the cores that it may keep busy, and a disk that can still be restored.
BUSY_CORES = 32
DISK_TB = 10


def estimate(figures):
    """A need, its working and the estimate, for each that the figures allow."""
    for part in _cores, _disk, _limits, _rescoring:
        yield from part(figures)


def _cores(figures):
    for name, part in ("api", "the API"), ("workers", "the workers"), ("postgres", "PostgreSQL"):
        if cost := figures.get(f"live.{name}_cpu"):
            need = f"cores for {part} at the peak, one event a request"
            yield need, f"{PEAK:,} events/s × {cost:,.0f} µs", f"{ceil(PEAK * cost / 1e6):,}"
    if rate := figures.get("import.drained"):
        working = f"{PEAK:,} events/s ÷ {rate / CORES:,.0f} for each core"
        yield "cores for everything at the peak, imported", working, f"{ceil(PEAK * CORES / rate):,}"


def _disk(figures):
    for need, size in (
        ("PostgreSQL, imported", figures.get("disk.imported")),
        ("PostgreSQL, played live", figures.get("disk.live")),
        ("PostgreSQL, played live with milliseconds and `meta`", figures.get("disk.live_logged")),
        ("PostgreSQL, played live and then archived", _staying(figures)),
        ("the archive", figures.get("disk.archive")),
        ("the archive, with milliseconds and `meta`", figures.get("disk.archive_logged")),
    ):
        if size:
            day = EVENTS_A_DAY * size
            amounts = f"{day / 1e9:,.0f} GB a day, {day * 365 / 1e12:,.1f} TB a year"
            yield f"disk in {need}", f"{EVENTS_A_DAY:,} events × {size:.1f} bytes", amounts


def _limits(figures):
    for name, how in ("live.postgres_cpu", "one event a request"), ("import.postgres_cpu", "imported"):
        if cost := figures.get(name):
            rate = BUSY_CORES * 1e6 / cost
            a_day = rate / PEAK_TO_MEAN * 86_400
            amounts = f"{_rounded(rate)} events/s at the peak, {_rounded(a_day / 1e9)} billion a day"
            yield f"one PostgreSQL runs out of cores, {how}", f"{BUSY_CORES} cores ÷ {cost:,.1f} µs", amounts
    if size := _staying(figures):
        events = DISK_TB * 1e12 / size
        amounts = f"{_rounded(events / 1e9)} billion events, or {_rounded(events / EVENTS_A_DAY)} days"
        yield "one PostgreSQL runs out of disk, with an archive", f"{DISK_TB} TB ÷ {size:.1f} bytes", amounts


def _rescoring(figures):
    if rate := figures.get("rescore.option"):
        events, seconds = MONTH_DAYS * EVENTS_A_DAY, NIGHT_HOURS * 3600
        need = f"workers to re-score {MONTH_DAYS} days in {NIGHT_HOURS} hours"
        working = f"{events:,} events ÷ {seconds:,} s ÷ {rate:,.0f} events/s"
        yield need, working, f"{ceil(events / seconds / rate):,}"


def _staying(figures):
    """What live play leaves in PostgreSQL for good."""
    return figures.get("disk.live", 0) - figures.get("disk.live_packs", 0)


def _rounded(figure):
    return f"{float(f'{figure:.2g}'):,.10g}"
