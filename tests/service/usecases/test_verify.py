"""Any number of jobs gives what one gives."""

import gzip
import io
import json
import os
import sys
import tempfile
from itertools import zip_longest

import pytest

from events.files import kept_pipes, shares
from events.files.readers import ReadOptions, sources
from events.files.shares import Input
from events.model.malformed import Malformed
from events.zstd import zstd
from service.usecases import verify
from service.usecases.verify import Opening, verify_input
from tests.events.files.readers.records import Pipe, jsonl, written, zipped
from tests.events.games.guandan.njupt_client import capture, simulated_deals
from tests.projections.replay.inference.halls import events_of, room_under
from tests.records import batch_of, matches_of

MATCHES = matches_of(12, faulty=0.3)
EVENTS = events_of(MATCHES)
LOG = [
    event | {"meta": {"server": "a", "latency": event["seq"] % 7}}
    for moment in zip_longest(*MATCHES)
    for event in moment
    if event
]
# The last of all matches, named in the middle of the first by a line that also names that.
TWO_NAMES = jsonl([MATCHES[0][50]]).rstrip("}\n") + f', "match": "{MATCHES[-1][0]["match"]}"}}\n'


def count(events):
    return json.dumps({"end": len(events)}) + "\n"


SHARED = {
    "match by match": [jsonl(EVENTS)],
    "interleaved": [jsonl(LOG)],
    "backwards": [jsonl(LOG[::-1])],
    "match last": [jsonl([dict(reversed(event.items())) for event in EVENTS])],
    "gaps": [jsonl([event for place, event in enumerate(EVENTS) if place % 900 != 899])],
    "repeats across files": [jsonl(LOG[:2000]), jsonl(LOG)],
    "a start repeated": [jsonl([*LOG, LOG[0]])],
    "counts, CRLF, blank lines": [
        (jsonl(LOG[:900]) + count(LOG[:900]) + "\n" + jsonl(LOG[900:])).replace("\n", "\r\n").rstrip()
    ],
    "other spellings": [jsonl([event | {"type": event["type"].upper()} for event in EVENTS[:1500]])],
    "gzip, sheet, zstd": [
        gzip.compress(jsonl(LOG[:900]).encode()),
        written("csv", LOG[900:1200]),
        zstd.compress(jsonl(LOG[1200:]).encode("utf-16")),
    ],
    "zip with litter": [zipped({"a": jsonl(EVENTS[:999]), ".b": "", "c": jsonl(EVENTS[999:]), "d": "hello"})],
    "captures from two seats": [
        jsonl(EVENTS[:500]),
        *(capture(simulated_deals(1)[:3], seat) for seat in (0, 1)),
    ],
}
REFUSED = {
    "a bad line": [jsonl([*EVENTS[:3000], EVENTS[3000] | {"seat": 7}, *EVENTS[3001:]])],
    "many bad lines, then litter": [zipped({"a": jsonl([e | {"x": 1} for e in LOG[:250]]), ".b": ""})],
    "a conflict across files": [jsonl(EVENTS), jsonl([EVENTS[5] | {"at": "2020-01-01T00:00:00Z"}])],
    "a conflict in meta": [jsonl([*LOG[:500], LOG[495] | {"meta": {"server": "b"}}, *LOG[500:]])],
    "a conflict in a start's meta": [jsonl([*LOG[:500], LOG[0] | {"meta": {"server": "b"}}, *LOG[500:]])],
    "no start": [jsonl(LOG[1:])],
    "a wrong count": [jsonl(EVENTS) + count(EVENTS[1:])],
    "cut off": [gzip.compress(jsonl(EVENTS).encode())[:-99]],
    "two names": [jsonl(EVENTS[:50]) + TWO_NAMES + jsonl(EVENTS[50:])],
}


@pytest.fixture(autouse=True)
def _in_miniature(monkeypatch):
    monkeypatch.setattr(shares, "SHARED_FROM_BYTES", 1)
    monkeypatch.setattr(sources, "CHUNK", 16 << 10)
    monkeypatch.setattr(kept_pipes, "_BYTES_IN_MEMORY", 100_000)
    monkeypatch.setattr(verify, "OPENING_EVENTS", 1500)


@pytest.fixture
def outcome(tmp_path, monkeypatch):
    """The reports and the hint, or the refusal; the notices; and how many shares there were."""

    def run(files, jobs, piped=False, **options):
        contents = [each.encode() if isinstance(each, str) else each for each in files]
        paths = [str(tmp_path / str(place)) for place in range(len(files))]
        for place, content in enumerate(contents):
            (tmp_path / str(place)).write_bytes(content)
        if piped:
            paths[0] = "-"
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Pipe(contents[0], 1 << 20)))
        notices, opening = [], Opening()
        with Input(paths, ReadOptions(**options), notices.append) as source:
            try:
                with verify_input(source, "en", jobs, opening, rereadable=not piped) as reports:
                    result = list(opening.note(reports)), opening.hint(), opening.is_whole
            except Malformed as refusal:
                result = str(refusal)
        return (result, notices), len(set(source.owners.values()))

    return run


@pytest.mark.parametrize("piped", [False, True], ids=["file", "pipe"])
@pytest.mark.parametrize("name", SHARED)
def test_a_well_formed_input_is_shared_and_gives_the_same_reports(outcome, name, piped):
    alone, _ = outcome(SHARED[name], 1, piped)
    assert not isinstance(alone[0], str), alone[0]
    assert outcome(SHARED[name], 3, piped) == (alone, 3)


@pytest.mark.parametrize("piped", [False, True], ids=["file", "pipe"])
@pytest.mark.parametrize("name", REFUSED)
def test_a_malformed_input_is_refused_in_the_same_words(outcome, name, piped):
    alone, _ = outcome(REFUSED[name], 1, piped)
    assert isinstance(alone[0], str)
    assert outcome(REFUSED[name], 3, piped)[0] == alone


def test_the_hint_and_given_options_are_the_same(outcome):
    files = [jsonl(events_of(room_under("guandan", {"table_fee": 7}, count=8)))]
    ((_, hint, is_whole), _), _ = shared = outcome(files, 2)
    assert (hint.option, hint.value, is_whole) == ("table_fee", 7, False)
    assert shared == (outcome(files, 1)[0], 2)
    ((reports, _, _), _), used = outcome(files, 2, game_options={"guandan": {"table_fee": 7}})
    assert ({report["verdict"] for report in reports}, used) == ({"clean"}, 2)


@pytest.mark.parametrize("shared_from", [1, 2 << 20])
def test_a_match_named_in_meta_costs_no_hint(outcome, monkeypatch, shared_from):
    monkeypatch.setattr(shares, "SHARED_FROM_BYTES", shared_from)
    events = events_of(room_under("guandan", {"table_fee": 7}, count=8))
    files = [jsonl([{"meta": None} | event | {"meta": {"match": "final"}} for event in events])]
    ((_, hint, _), _), _ = outcome(files, 2)
    assert (hint.option, hint.value) == ("table_fee", 7)


def test_a_pipe_is_read_whole_by_one_process_if_the_disk_is_full(outcome, monkeypatch):
    alone, _ = outcome([jsonl(EVENTS)], 1, piped=True)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: open("/dev/full", "r+b"))  # noqa: SIM115
    assert outcome([jsonl(EVENTS)], 2, piped=True) == (alone, 0)


def test_a_small_input_starts_no_process(outcome, monkeypatch):
    alone, _ = outcome([jsonl(EVENTS)], 1)
    monkeypatch.setattr(shares, "SHARED_FROM_BYTES", 2 << 20)
    monkeypatch.delattr(os, "fork")
    assert outcome([jsonl(EVENTS)], 8) == (alone, 1)


@pytest.mark.parametrize(("codes", "tried"), [("abcde", False), ("aabbc", True)])
def test_no_option_is_tried_on_a_long_input_with_a_few_faults_of_many_kinds(monkeypatch, codes, tried):
    monkeypatch.setattr("projections.replay.inference.hint.option_hint", lambda batches, found: "tried")
    monkeypatch.setattr(verify, "OPENING_EVENTS", 1)
    opening, starts = Opening(), [[EVENTS[0] | {"match": str(number)} for number in range(99)], EVENTS[:1]]
    list(opening.watch(Input([], ReadOptions(), print), map(batch_of, starts)))
    list(
        opening.note(
            {"match": str(n), "findings": [{"seq": 1, "code": code}]} for n, code in enumerate(codes)
        )
    )
    assert (opening.hint() == "tried") == tried
