"""Each command's peak memory on the large input, beside the small one."""

import os

from tests.benchmarks.results import Result
from tests.benchmarks.rows.verifying import verify

MB = 1e6


def measure(rig):
    stores = rig.small_store, rig.large_store
    small, large = (store.record for store in stores)
    work = f"peak memory of `paipu import`, at {rig.events:,} events"
    yield Result("memory.import_limit", work, stores[0].import_peak_bytes / MB, "MB", at_most=300)
    for command, peak_of in (
        ("import", lambda store: store.import_peak_bytes),
        ("export", lambda store: rig.paipu(store.url, "export", to=os.devnull).peak_bytes),
        ("rebuild", lambda store: rig.paipu(store.url, "rebuild").peak_bytes),
    ):
        before, after = (peak_of(store) / MB for store in stores)
        work, beside = f"peak memory of `paipu {command}`, at {rig.large:,} events", f"at {rig.events:,}"
        yield Result(f"memory.{command}", work, after, "MB", beside, before, at_most=1.3)
    before, after = (verify(rig, record.path).peak_bytes for record in (small, large))
    work = f"peak memory of `paipu verify` for each added event ({before / MB:.0f} MB, then {after / MB:.0f})"
    yield Result("memory.verify", work, (after - before) / (large.events - small.events), "bytes", at_most=20)
