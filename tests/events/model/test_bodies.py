"""An HTTP body is one event, an array, or one event on each line."""

import json

import pytest

from events.model.bodies import read_body
from events.model.limits import MAX_PROBLEMS
from tests.events.samples import event, line

ONE, TWO = event("passed", seat=1), event("passed", 3, seat=2)


def places(batch):
    return [(problem.line, problem.field) for problem in batch.problems]


@pytest.mark.parametrize("ndjson", [True, False])
def test_a_line_is_kept_as_it_came_less_bom_and_line_end(ndjson):
    assert read_body(b"\xef\xbb\xbf" + line(ONE) + b"\r\n", ndjson).lines == [line(ONE)]


@pytest.mark.parametrize("wrap", [b"%b", b"[%b]"])
def test_any_other_form_becomes_one_compact_utf8_line(wrap):
    body = b'{"seq": 2,\n "match": "\\u4e2d", "type": "match_ended",\n "meta": {"b": 1.50, "a": "x y"}}'
    stored = '{"seq":2,"match":"中","type":"match_ended","meta":{"b":1.50,"a":"x y"}}'
    assert read_body(wrap % body, False).lines == [stored.encode()]


def test_a_problem_is_placed_by_line_or_by_position_in_the_array():
    bad = {**TWO, "seat": 9}
    assert places(read_body(line(ONE) + b"\n\n" + line(bad), True)) == [(3, "seat")]
    assert places(read_body(json.dumps([ONE, bad, 5], indent=1).encode(), False)) == [(2, "seat"), (3, None)]
    assert places(read_body(line([ONE, {**TWO, "seat": float("nan")}]), False)) == [(2, "seat")]


def test_lines_sent_as_plain_json_are_told_their_content_type():
    (problem,) = read_body(line(ONE) + b"\n" + line(TWO), False).problems
    assert "application/x-ndjson" in problem.message


def test_a_slip_in_a_pretty_printed_event_is_placed_within_it():
    (problem,) = read_body(b'{\n "seq": 2\n "seat": 1\n}', False).problems
    assert "column 2" in problem.message
    assert "line 3 of the event" in problem.message


def test_a_closing_count_is_checked():
    lines = line(ONE) + b"\n" + line(TWO) + b"\n"
    whole = read_body(lines + b'{"end": 2}\n', True)
    assert (len(whole.events), whole.problems) == (2, [])
    assert places(read_body(lines + b'{"end": 3}\n', True)) == [(3, "end")]


@pytest.mark.parametrize("ndjson", [True, False])
@pytest.mark.parametrize(
    "body",
    [b"", b" \n", b"null", b"\x00", b"[1", b"[" * 100_000, b'["\xff"]', b'["\\ud800"]', b"{\n", b"[{}] x"],
    ids=lambda body: repr(body[:12]),
)
def test_a_body_with_no_event_in_it_is_refused(body, ndjson):
    batch = read_body(body, ndjson)
    assert batch.problems
    assert not batch.events


def test_a_body_of_bad_lines_is_not_read_to_its_end():
    assert MAX_PROBLEMS < len(read_body(b"x\n" * 1_000_000, True).problems) <= 1_000
