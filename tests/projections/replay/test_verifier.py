"""However the lines of a record come, each match gets the one report, or the record is refused."""

import gc
import tracemalloc
from itertools import chain, islice, zip_longest
from random import Random

import pytest

from events.games import GAME_NAMES
from events.model.decode import decode_lines
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Malformed
from projections.games.simulator import hall
from projections.replay import idle_tables
from projections.replay.stretches import LONG_RUN
from projections.replay.verifier import verify
from tests.events.samples import event, line, started

UNKNOWN_HANDS = event("dealt", hands=[None] * 4)


def batches(events, size=50):
    lines = [fields if isinstance(fields, bytes) else line(fields) for fields in events]
    return (decode_lines(lines[at : at + size], "f", at + 1) for at in range(0, len(lines), size))


def reports(events, size=50):
    """The same whether or not the input can be read again."""
    events = list(events)
    once = list(verify(batches(events, size)))
    assert list(verify(batches(events, size), again=lambda: batches(events, size))) == once
    return {report["match"]: report for report in once}


def refusal(events, size=50):
    with pytest.raises(Malformed) as raised:
        verify(batches(events, size))
    with pytest.raises(Malformed) as reread:
        verify(batches(events, size), again=lambda: batches(events, size))
    assert reread.value.problems == raised.value.problems
    return [(problem.line, problem.field) for problem in raised.value.problems]


def note(seq, what="timeout", **fields):
    return event("noted", seq, what=what, **fields)


@pytest.fixture(scope="module")
def matches():
    return [
        match.events for match in islice(hall(3, GAME_NAMES, rooms=2, players=8, faulty=0.4, deals=2), 24)
    ]


def interleaved(matches):
    return [fields for turn in zip_longest(*matches) for fields in turn if fields]


ARRANGEMENTS = {
    "interleaved": interleaved,
    "reversed": lambda matches: list(chain(*matches))[::-1],
    "shuffled with repeats": lambda matches: Random(1).sample(
        [*chain(*matches, *matches)], 2 * sum(map(len, matches))
    ),
    "twice over": lambda matches: [*chain(*matches, *matches)],
    "last events late": lambda matches: [*chain(*(m[:-2] for m in matches), *(m[-2:] for m in matches))],
}


@pytest.mark.parametrize("packing", [False, True], ids=["", "tables packed"])
@pytest.mark.parametrize("arrange", ARRANGEMENTS.values(), ids=ARRANGEMENTS)
def test_the_order_of_lines_changes_no_report(matches, arrange, packing, monkeypatch):
    wanted = reports(chain(*matches), size=10_000)
    assert {report["verdict"] for report in wanted.values()} >= {"clean", "faulty"}
    if packing:
        monkeypatch.setattr(idle_tables, "FIRST_ROOM", 2)
        monkeypatch.setattr(idle_tables, "CRATE_SIZE", 2)
    arranged = arrange(matches)
    found = reports(arranged)
    assert found == wanted
    assert list(found) == list(dict.fromkeys(fields["match"] for fields in arranged))


def test_replay_stops_at_a_gap_and_the_report_names_it():
    report = reports([started(), note(2), event("passed", 4, seat=0), note(1_000_000)])["m"]
    assert (report["verdict"], report["missing_seq"], report["findings"]) == ("incomplete", 3, [])


def test_a_finding_outranks_a_gap_and_an_open_deal_is_incomplete():
    assert reports([started(), event("passed", seat=0), note(9)])["m"]["verdict"] == "faulty"
    report = reports([started(), UNKNOWN_HANDS])["m"]
    assert (report["verdict"], report["ended"], "missing_seq" in report) == ("incomplete", False, False)


@pytest.mark.parametrize("size", [1, 50])
@pytest.mark.parametrize(
    ("events", "places"),
    [
        ([started(), note(5), note(5, "other")], [(3, "what")]),
        ([started(), {**started(), "seq": 2}], [(2, "seq")]),
        ([started(), note(1)], [(2, "type")]),
        ([note(1), note(2)], [(1, "type")]),
        ([note(3), note(2)], [(1, "seq")]),
        ([{**started(), "room": ""}, note(2)], [(1, "room")]),
        ([started(), event("won", seat=0)], [(2, "type")]),
        ([started(), event("won", 9, seat=0)], [(2, "type")]),
        ([event("won", 9, seat=0), started()], [(1, "type")]),
        ([started("wuhan"), UNKNOWN_HANDS], [(2, "hands")]),
        ([started("wuhan"), event("settled", levels=["2", "2"])], [(2, "levels")]),
        ([started(), event("won", seat=0), b"{", note(3, seat=9)], [(2, "type"), (3, None), (4, "seat")]),
    ],
)
def test_what_only_the_whole_match_shows_to_be_malformed_is_refused_by_line_and_field(events, places, size):
    assert refusal(events, size) == places


def test_reading_stops_once_there_are_more_problems_than_are_listed():
    endless = (decode_lines([b"x"] * 30, "f", first) for first in range(1, 10**12, 30))
    with pytest.raises(Malformed) as raised:
        verify(endless)
    assert (len(raised.value.problems), raised.value.more) == (MAX_PROBLEMS, 20)


def test_a_foreign_deal_that_was_seen_is_skipped_not_compared():
    first, second = *batches([started(), note(2)]), *batches([started(), note(2, "other"), UNKNOWN_HANDS])
    second.foreign = True
    assert list(verify([first, second])) == list(verify([first]))


def test_an_input_with_no_late_repeat_is_read_once(matches):
    def again():
        pytest.fail("read twice")

    assert len(list(verify(batches(interleaved(matches)), again=again))) == len(matches)


def test_problems_keep_their_source_when_batches_are_gathered():
    first = decode_lines([line(started()), line(event("won", seat=0))], "a", 7)
    second = decode_lines([line(note(1))], "b", 1)
    with pytest.raises(Malformed) as raised:
        verify([first, second])
    assert [(problem.source, problem.line) for problem in raised.value.problems] == [("a", 8), ("b", 1)]


def memory_held(stream):
    """The bytes that the verifier holds once it has read `stream`."""
    tracemalloc.start()
    try:
        unread_reports = verify(stream)
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert next(unread_reports)
    return held


def test_a_high_seq_costs_no_more_than_a_low_one():
    reports([started()])
    assert memory_held(batches([started(), note(1_000_000)])) < 100_000


@pytest.mark.slow
def test_a_past_event_costs_under_twenty_bytes(matches, monkeypatch):
    monkeypatch.setattr(idle_tables, "FIRST_ROOM", idle_tables.CRATE_SIZE)
    whole = [m for m in matches if reports(m)[m[0]["match"]]["verdict"] == "clean"]
    block = b"\n".join(map(line, chain(*whole)))

    def copies(count):
        for copy in range(count):
            yield decode_lines(block.replace(b'"match": "', b'"match": "%d' % copy).split(b"\n"), "f", 1)

    added = memory_held(copies(30)) - memory_held(copies(10))
    assert 8 <= added / (20 * sum(map(len, whole))) < 20


@pytest.mark.parametrize("size", [1, 50])
@pytest.mark.parametrize(
    ("other", "field"),
    [
        (note(2, "other", meta={"a": 1}), "what"),
        (note(2, meta={"a": True}), "meta"),
        (started(room="other"), "room"),
    ],
)
def test_a_conflict_with_a_replayed_event_names_its_field_if_the_input_can_be_read_again(other, field, size):
    # So far on that seq 2 has been replayed.
    last = 4 * LONG_RUN
    events = [started(), note(2, meta={"a": 1}), *map(note, range(3, last)), other]
    for again, named in (lambda: batches(events, size), field), (None, "seq"):
        with pytest.raises(Malformed, match="already has a different event") as raised:
            verify(batches(events, size), again=again)
        assert [(problem.line, problem.field) for problem in raised.value.problems] == [(last, named)]


@pytest.mark.parametrize("between", [0, 8 * LONG_RUN], ids=["at once", "late"])
def test_interleaved_repeats_are_told_apart_by_their_meta_though_replay_drops_it(between):
    def table(match):
        seqs = range(2, 2 * LONG_RUN)
        return [started() | {"match": match}, *(note(seq, match=match, meta={"ms": seq}) for seq in seqs)]

    events, size = interleaved([table(f"m{number}") for number in range(5)]), 2 * LONG_RUN
    first, rest = events[: 10 + between], events[10 + between :]
    assert reports([*first, events[5], *rest], size) == reports(events, size)

    conflicting = [*first, events[5] | {"meta": {"ms": 0}}, *rest]
    with pytest.raises(Malformed) as raised:
        verify(batches(conflicting, size), again=lambda: batches(conflicting, size))
    assert [(problem.line, problem.field) for problem in raised.value.problems] == [(len(first) + 1, "meta")]
