"""What a line must be, and what its sender is told when it is not."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta, timezone

import pytest

from events.games.guandan.types import GuandanSettled
from events.model.decode import decode, decode_block, decode_lines, decode_stored, load
from events.model.limits import MAX_LINE_BYTES, MAX_PROBLEMS_IN_EVENT
from events.model.malformed import Malformed
from events.model.overrides import with_options
from events.model.types import Settled
from tests.events.samples import SAMPLES, event, line, nested, started

PASS = event("passed", seat=1)


def problems(data):
    with pytest.raises(Malformed) as refusal:
        decode(data if isinstance(data, bytes) else line(data))
    return refusal.value.problems


def played(*cards, **claim):
    return event("played", seat=0, cards=list(cards), **({"as": claim} if claim else {}))


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({**PASS, "seat": 7}, "seat", "from 0 to 3, got 7"),
        ({**PASS, "seat": "1"}, "seat", 'got "1"'),
        ({**PASS, "seat": True}, "seat", "got true"),
        ({**PASS, "seat": 1.0}, "seat", "got 1.0"),
        ({**PASS, "seat": None}, "seat", "must not be null"),
        ({**PASS, "seq": 1_000_001}, "seq", "to 1,000,000"),
        ({**PASS, "mtea": {}}, "mtea", 'did you mean "meta"'),
        ({**PASS, "type": "pass"}, "type", 'did you mean "passed"'),
        ({**PASS, "match": ".."}, "match", "must not be"),
        ({**PASS, "match": "a\x00"}, "match", r'control characters, got "a\x00"'),
        ({**PASS, "match": "x" * 129}, "match", "the limit is 128"),
        ({**PASS, "match": "\ud800"}, "match", "surrogate"),
        ({**PASS, "at": "2026-12-24T21:05:00"}, "at", "no time zone"),
        ({**PASS, "at": 1798117500}, "at", "RFC 3339"),
        ({**PASS, "at": "0001-01-01T00:00:00+08:00"}, "at", "1900 to 9998"),
        ({**PASS, "meta": nested(65)}, "meta", "64 levels"),
        ({**PASS, "meta": {"a": "x" * 65_536}}, "meta", "65,536 bytes"),
        ({**PASS, "meta": {"a": float("nan")}}, "meta", "NaN"),
        (event("passed"), "seat", "is missing"),
        ({"match": "m", "seq": 2}, "type", "is missing"),
        (event("settled", levels=["2", 3]), "levels[1]", "as text, got 3"),
        (event("dealt", dealer=0, hands=[["S2"], ["S3"], [], []]), "dealer", "unknown field"),
        (played(), "cards", "expected 1 to"),
        (played("S2", "h10"), "cards[1]", 'did you mean "HT"'),
        (played("10H"), "cards[0]", 'did you mean "HT"'),
        (played("X9"), "cards[0]", "a suit (S H C D)"),
        (played("S2", kind="fullhouse"), "as.kind", 'did you mean "full_house"'),
        (played("S2", kind="joker_bomb", rank="R"), "as.rank", "has no rank"),
        (event("drew", seat=0, tile="5M"), "tile", 'did you mean "5m"'),
        (event("dealt", hands=[[], ["S1"], [], None]), "hands[1][0]", "unknown card"),
        (event("dealt", dealer=0, indicator="E", hands=[[], [], [], None]), "hands[3]", "must not be null"),
        (event("dealt", dealer=0, hands=[[], [], [], ["1m"]]), "indicator", "is missing"),
        (event("settled", points=[0, 0, 0]), "points", "expected 4 integers, got 3"),
        (event("settled", points=[0, 0, 0, 10**15 + 1]), "points[3]", "1,000,000,000,000,000"),
        (event("noted", what="x" * 10_001), "what", "the limit is 10,000"),
        (started("guandon"), "game", 'did you mean "guandan"'),
        (started(players=["a", "b", "a", "c"]), "players", '"a" more than once'),
        (started(options={"strekas": True}), "options.strekas", 'option "strekas"; did you mean "streaks"'),
        (started(options={"room_kind": "whole_match"}), "options.pack", "is missing"),
        (started(start={"levels": ["2", "2"], "order": [0, 1]}), "start.order", "not partners"),
        (started(start={"levels": ["2", "2"], "order": [0, 1, 1]}), "start.order", "different seats"),
        (started("wuhan", start={"levels": ["2", "2"]}), "start", "unknown field"),
        (started("wuhan", options={"golden": 299}), "options.golden", "at least the cap, 300"),
        (started("wuhan", options={"cap": 500, "golden": 400}), "options.golden", "at least the cap, 500"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_field_and_the_cause(fields, field, cause):
    (problem,) = problems(fields)
    assert problem.field == field
    assert cause in problem.message


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"match":"m","seq":2,"type":"pas', "cut off"),
        (b'{"match":"m",}', "column 14"),
        (b'{"match":"m"}{"match":"m"}', "a line of its own"),
        (b'{"match":"m","what":"\xff"}', "not UTF-8 at byte 22"),
        (b'{"match":"m","meta":' + b"[" * 100_000, "nested"),
        (b'{"match":"m","type":"match_ended","seq":' + b"9" * 5_000 + b"}", "too large"),
        (b'{"match":"m","seq":2,"type":"match_ended","meta":{"a":1e999}}', "too large"),
        (line(PASS) + b" " * MAX_LINE_BYTES, "the limit is 1,048,576"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_line_that_is_not_even_json_still_names_its_cause_and_match(data, cause):
    (problem,) = problems(data)
    assert cause in problem.message
    assert (problem.match, problem.text) == ("m", data)


def test_all_that_is_wrong_with_an_event_comes_together_up_to_a_limit():
    found = problems({"match": "", "seq": 0, "type": "played", "seat": 4, "card": ["S2"]})
    assert {problem.field for problem in found} == {"match", "seq", "seat", "cards", "card"}
    assert len(problems(played(*["??"] * 50))) == MAX_PROBLEMS_IN_EVENT


@pytest.mark.parametrize(
    "fields",
    [
        event("dealt", hands=[["S2"] * 30, [], None, None]),
        event("claimed", seat=0, meld="pung", tiles=[]),
        event("tribute_paid", seat=0, to=0, card="S2"),
        event("settled", order=[0, 0]),
        played("S2", kind="bomb", rank="R"),
        event("noted", what="\x00", meta={"\x00": "\x00", "big": 10**40}),
        {**PASS, "meta": nested(64)},
        started("wuhan", options={"cap": 1_000_000, "golden": 1_000_200}),
    ],
)
def test_what_is_merely_illegal_or_odd_is_well_formed(fields):
    assert decode(line(fields)).seq == fields["seq"]


def test_null_means_absent():
    assert decode(line({**PASS, "at": None, "meta": None})) == decode(line(PASS))


def test_a_settled_is_guandans_only_with_levels_or_order():
    assert type(decode(line(event("settled", levels=None, order=None)))) is Settled
    assert type(decode(line(event("settled", order=[0, 2])))) is GuandanSettled


@pytest.mark.parametrize(("order", "kept"), [([0, 2, 1, 3], (0, 2)), ([0, 1, 2, 3], (0, 1, 2))])
def test_a_starts_order_ends_where_the_deal_did(order, kept):
    assert load(started(start={"levels": ["2", "2"], "order": order})).start.order == kept


@pytest.mark.parametrize("at", ["1900-01-01T00:00:00+23:59", "9998-12-31T23:59:59-23:59"])
def test_any_accepted_time_can_be_shown_in_any_zone(at):
    time = load({**PASS, "at": at}).at
    assert all(time.astimezone(timezone(timedelta(hours=hours))) == time for hours in (-23, 0, 23))


def test_a_key_given_twice_counts_by_its_last_value_and_both_must_be_well_formed():
    assert decode(b'{"match":"m","seq":2,"type":"passed","seat":0,"seat":1}').seat == 1
    (problem,) = problems(b'{"match":"m","seq":2,"type":"passed","seat":9,"seat":1}')
    assert (problem.field, problem.message) == ("seat", "is given twice, once with a bad value")


def test_lines_keep_their_numbers_around_blank_bad_and_repaired_ones():
    good = line(PASS)
    lines = [good, b" ", b"fix me", b"[]", line({**PASS, "match": "."}), good]
    batch = decode_lines(lines, "f", 10, repair=lambda text: good if text == b"fix me" else None)
    assert (batch.lines, list(batch.numbers), len(batch.events)) == ([good] * 3, [10, 12, 15], 3)
    assert [(p.source, p.line, p.field) for p in batch.problems] == [("f", 13, None), ("f", 14, "match")]


@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_a_clean_block_is_the_batch_of_its_lines_with_its_events_by_match(end):
    lines = [line({**fields, "match": "abb"[place % 3]}) for place, fields in enumerate(SAMPLES)]
    batch = decode_block(end.join(lines) + end, "f", 5)
    assert batch == decode_lines(lines, "f", 5)
    assert batch.runs == {match: [each for each in batch.events if each.match == match] for match in "ab"}


@pytest.mark.parametrize(
    "odd",
    [
        b"",
        line(PASS) + line(PASS),
        line(PASS).replace(b",", b",\r", 1),
        line(PASS) + b" " * MAX_LINE_BYTES,
        line({**PASS, "match": ".."}),
        line({**PASS, "at": "1899-12-31T00:00:00Z"}),
        line({**PASS, "meta": {"a": "x" * 70_000}}),
        line({**PASS, "meta": {"a": 0}}).replace(b"0}}", b"[" * 64 + b"]" * 64 + b"}}"),
        line({**PASS, "meta": {"a": 0}}).replace(b"0}}", b'{"a":' * 64 + b"0" + b"}" * 66),
        line({**PASS, "match": "tab\tle"}),
        line({**PASS, "match": "m" * 129}),
    ],
    ids=[
        "blank",
        "two events",
        "lone CR",
        "too long",
        "id",
        "year",
        "meta",
        "lists",
        "objects",
        "tab",
        "long id",
    ],
)
@pytest.mark.parametrize("tables", [1, 8])
def test_a_block_with_any_odd_line_is_left_to_be_read_line_by_line(odd, tables):
    others = [line({**PASS, "match": f"table {number % tables}", "meta": {"a": 1}}) for number in range(8)]
    assert decode_block(b"\n".join([*others, b""]), "f", 1)
    assert decode_block(b"\n".join([*others, odd, b""]), "f", 1) is None


def test_stored_lines_of_both_games_decode_in_any_mix_and_a_damaged_one_is_not_dropped():
    lines = [line(sample) for sample in SAMPLES + SAMPLES[::-1]]
    assert decode_stored(iter(lines)) == [decode(text) for text in lines]
    with pytest.raises(Malformed):
        decode_stored([*lines, b"{"])


def test_load_takes_a_datetime_and_refuses_what_json_cannot_hold():
    at = datetime(2026, 12, 24, tzinfo=UTC)
    assert load({**PASS, "at": at}).at == at
    for value in (float("nan"), {1, 2}):
        with pytest.raises(Malformed):
            load(event("settled", points=value))


def test_overrides_go_on_top_of_the_recorded_options_and_are_checked():
    recorded = load(started("wuhan", options={"cap": 50, "golden": 80, "stake": 2}, meta={"a": 1}))
    wanted = load(started("wuhan", options={"cap": 60, "golden": 80}, meta={"a": 1}))
    assert with_options(recorded, {"cap": 60, "stake": None}) == wanted
    with pytest.raises(Malformed, match=r"options\.golden"):
        with_options(recorded, {"cap": 100})
    with pytest.raises(Malformed, match='unknown option "goal"'):
        with_options(recorded, {"goal": "T"})


def test_verifying_well_formed_lines_loads_no_heavy_library():
    script = (
        "import sys, service.cli, service.cli.commands.verify, events.model.decode as d;"
        f"d.decode({line(PASS)!r});"
        "print([name for name in ('marshmallow', 'flask', 'psycopg', 'openpyxl') if name in sys.modules])"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "[]\n"
