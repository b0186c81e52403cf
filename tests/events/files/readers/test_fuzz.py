"""Damaged input of every kind gives events and problems, and never an exception."""

import gzip
import io
import json
import zipfile
from random import Random

import pytest

from events.model.decode import decode
from tests.events.files.readers.records import RECORD, jsonl, read, written, zipped
from tests.events.games.guandan.njupt_client import capture, simulated_deals
from tests.events.samples import SAMPLES

SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\xff\x81\"\\{}[],\n\r\t'-."),
    *(
        text.encode()
        for text in ("null", "1e999", "9" * 5000, "\\ud800", "[" * 2000, "²", "１", "\ufeff", '{"end":1}')
    ),
]
ODD = [
    None,
    True,
    -1,
    1e300,
    10**30,
    "",
    " ",
    "²",
    "\0",
    "=",
    "a=b",
    "[",
    "{}",
    "1|2",
    [],
    [[]],
    [None],
    {},
    {"": 1},
]
ODD += [
    "0001-01-01 00:00 +23",
    "9999/12/31 23:59",
    "2026/1/1 1:1 a/\0",
    "9" * 5000,
    '["\\ud800"]',
    "[NaN]",
    [{}] * 4,
]
SEEDS = {
    "jsonl": lambda: jsonl(SAMPLES).encode(),
    "array": lambda: json.dumps(SAMPLES, indent=1).encode(),
    "utf-16": lambda: jsonl().encode("utf-16"),
    "gb18030": lambda: jsonl().encode("gb18030"),
    "csv": lambda: written("csv", SAMPLES),
    "tsv": lambda: written("tsv"),
    "dump": lambda: "".join(f"1\t{line}\n" for line in jsonl().splitlines()).encode(),
    "gzip": lambda: gzip.compress(jsonl().encode(), mtime=0),
    "zip": lambda: zipped({zipfile.ZipInfo("a"): jsonl(), zipfile.ZipInfo("b"): written("csv")}),
    "capture": lambda: capture(simulated_deals(1)[1:2], 0, indent=None).encode(),
}


def damaged(data, random):
    data = bytearray(data)
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(data) + 1)
        data[at : at + random.choice([0, 0, 1, 1, 8, 200])] = random.choice(
            [b"", random.randbytes(1), *SPLINTERS]
        )
    return bytes(data)


def assert_sound(found):
    assert found.events or found.problems or found.notices
    assert [decode(line) for line in found.lines] == found.events
    assert not any(b"\n" in line or b"\r" in line for line in found.lines)
    assert len(found.numbers) == len(found.events)
    assert all(problem.source and str(problem).encode() for problem in found.problems)


@pytest.mark.parametrize("kind", SEEDS)
def test_damaged_bytes_are_read_or_refused(kind):
    random, data = Random(kind), SEEDS[kind]()
    for _ in range(40 if kind == "capture" else 120):
        assert_sound(read(damaged(data, random), zone="Asia/Shanghai"))


def test_a_workbook_with_a_damaged_part_is_read_or_refused():
    random, archive = Random(1), zipfile.ZipFile(io.BytesIO(written("xlsx", RECORD)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    for name in [*parts, *["xl/worksheets/sheet1.xml"] * 8] * 5:
        assert_sound(read(zipped(parts | {name: damaged(parts[name], random)})))


def test_any_value_in_any_field_is_read_or_refused():
    samples = {field: sample for sample in [*SAMPLES, *RECORD] for field in sample}
    record = [sample | {field: value} for field, sample in samples.items() for value in ODD]
    found = read(jsonl(record), zone="Asia/Shanghai")
    assert_sound(found)
    assert len({*found.numbers, *(problem.line for problem in found.problems)}) == len(record)
