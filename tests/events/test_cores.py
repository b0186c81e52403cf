import os

import pytest

from events.cores import usable_cores

V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("groups", "files", "cores"),
    [
        ("0::/", {}, 8),
        ("0::/", {"cpu.max": "max 100000\n"}, 8),
        ("0::/", {"cpu.max": "150000 100000\n"}, 2),
        ("0::/", {"cpu.max": "10000 100000\n"}, 1),
        ("0::/", {"cpu.max": "6400000 100000\n"}, 8),
        ("0::/a/b:c", {"a/cpu.max": "300000 100000\n", "a/b:c/cpu.max": "500000 100000\n"}, 3),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/1f", V1 | {"cpu/cpu.cfs_quota_us": "400000\n"}, 4),
        ("2:cpu:/", V1 | {"cpu/cpu.cfs_quota_us": "-1\n"}, 8),
    ],
)
def test_the_cores_are_those_of_the_affinity_within_any_quota(tmp_path, monkeypatch, groups, files, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda pid: set(range(8)), raising=False)
    tree = {"proc/self/cgroup": groups} | {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in tree.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(str(tmp_path)) == cores
