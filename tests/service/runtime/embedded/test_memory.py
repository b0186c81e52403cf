"""The embedded PostgreSQL is sized by the tightest limit on its memory."""

import pytest

from service.runtime.embedded.memory import usable_bytes


@pytest.mark.parametrize(
    ("listing", "limits"),
    [
        (
            "0::/system.slice/paipu.service",
            {"system.slice/paipu.service/memory.max": "max", "system.slice/memory.max": 1 << 29},
        ),
        ("0::/", {"memory.max": 1 << 30, "memory.high": 1 << 29}),
        ("4:memory:/docker/unseen\n1:cpu,cpuacct:/", {"memory/memory.limit_in_bytes": 1 << 29}),
    ],
)
def test_a_cgroups_limit_counts_wherever_it_is_set(tmp_path, listing, limits):
    assert usable_bytes(tmp_path) > 1 << 29
    files = {"proc/self/cgroup": listing} | {f"sys/fs/cgroup/{name}": value for name, value in limits.items()}
    for name, value in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{value}\n")
    assert usable_bytes(tmp_path) == 1 << 29
