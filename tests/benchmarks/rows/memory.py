"""Each command's peak memory on the large input, beside the small one."""

import os

from tests.benchmarks.measuring import CORES
from tests.benchmarks.results import Result
from tests.benchmarks.rows.verifying import verify

MB = 1e6


def measure(rig):
    stores = rig.small_store, rig.large_store
    small, large = (store.record for store in stores)
    work = f"peak memory of `paipu import`, at {rig.events:,} events"
    yield Result("memory.import_limit", work, stores[0].import_peak_bytes / MB, "MB", at_most=300)

    def archive(store):
        with rig.copy_of(store.url) as url:
            return rig.archive_in_folder(url, weigh=True)[0].peak_bytes

    for command, peak_of in (
        ("import", lambda store: store.import_peak_bytes),
        ("export", lambda store: rig.paipu(store.url, "export", to=os.devnull, weigh=True).peak_bytes),
        ("archive", archive),
        ("rebuild", lambda store: rig.paipu(store.url, "rebuild", weigh=True).peak_bytes),
    ):
        before, after = (peak_of(store) / MB for store in stores)
        work, beside = f"peak memory of `paipu {command}`, at {rig.large:,} events", f"at {rig.events:,}"
        yield Result(f"memory.{command}", work, after, "MB", beside, before, at_most=1.3)
    before, after = (verify(rig, record.path, CORES, weigh=True).peak_bytes for record in (small, large))
    work = f"peak memory of `paipu verify` for each added event ({before / MB:.0f} MB, then {after / MB:.0f})"
    yield Result("memory.verify", work, (after - before) / (large.events - small.events), "bytes", at_most=20)
