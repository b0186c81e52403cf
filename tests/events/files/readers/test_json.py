import json
import subprocess
import sys
import tracemalloc

import pytest

from events.files.columns import COLUMNS
from events.files.readers import ReadOptions, read_stream
from events.model.decode import encode
from events.model.limits import MAX_LINE_BYTES
from tests.events.files.readers.records import EVENTS, RECORD, jsonl, read

PRETTY = "".join(json.dumps(fields, indent=2) + "\n" for fields in RECORD)
LAYOUTS = {
    "lines": jsonl(),
    "no last line end": jsonl().rstrip(),
    "Ctrl-Z at the end": jsonl() + "\x1a",
    "blank lines": "\n" + jsonl().replace("\n", "\n \n"),
    "array on one line": json.dumps(RECORD),
    "pretty array": json.dumps(RECORD, indent=4),
    "array of lines": "[\n" + jsonl().replace("\n", ",\n") + "]",
    "two arrays": json.dumps(RECORD[:2]) + "\n" + json.dumps(RECORD[2:]),
    "pretty objects": PRETTY,
    "objects on one line": jsonl().replace("\n", ""),
    "a table's every column, null where empty": jsonl([dict.fromkeys(COLUMNS) | each for each in RECORD]),
    "joined files with BOMs": "\ufeff" + jsonl(RECORD[:2]) + "\ufeff" + jsonl(RECORD[2:]),
}


@pytest.mark.parametrize("step", [None, 1])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_of_json_gives_the_same_events(layout, step):
    assert read(LAYOUTS[layout], step=step).clean == EVENTS


def test_pretty_objects_may_follow_json_lines():
    found = read(jsonl() * 20 + PRETTY)
    assert found.clean == EVENTS * 21
    assert found.lines[:4] == jsonl().encode().splitlines()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [jsonl(), PRETTY], ids=["lines", "pretty"])
@pytest.mark.parametrize(
    ("bom", "encoding"),
    [(bom, name) for name in ("utf-8", "utf-16-le", "utf-16-be", "gb18030") for bom in ("", "\ufeff")],
)
def test_encodings_and_line_ends_change_neither_events_nor_line_numbers(bom, encoding, text, ending):
    found = read((bom + text.replace("\n", ending)).encode(encoding), step=3)
    assert found.clean == EVENTS
    assert found.numbers == read(text).numbers


def test_a_line_in_the_record_format_is_kept_byte_for_byte_less_bom_and_line_end():
    line = b'{ "seq":2 , "match":"\\u5c40", "type":"passed","seat":0, "meta":{"x":1.50} } '
    assert read(b"\xef\xbb\xbf" + line + b"\r\n").lines == [line]


def test_any_other_input_becomes_one_compact_line():
    assert read(PRETTY).lines == [encode(event) for event in EVENTS]
    assert read(jsonl().replace('"HT"', '"h10"')).lines[1] == encode(EVENTS[1])


def test_gb18030_is_told_however_late_its_first_byte_comes():
    filler = jsonl([{"match": "m", "seq": 2, "type": "passed", "seat": 0}]) * 10_000
    assert read((filler + jsonl()).encode("gb18030")).clean[-4:] == EVENTS


def test_gb18030_that_is_also_utf8_is_read_as_utf8_with_a_notice():
    found = read(jsonl([{"match": "小毛", "seq": 2, "type": "match_ended"}]).encode("gb18030"))
    assert "小毛" in found.notices[0]
    assert read(jsonl([{"match": "José", "seq": 2, "type": "match_ended"}])).notices == []


def test_a_damaged_byte_spoils_its_own_line_and_does_not_change_the_encoding():
    found = read(jsonl().encode().replace(b"and a", b"\xe9nd a"))
    assert (found.events, found.problem.line, found.problem.match) == (EVENTS[:3], 4, "局一")
    assert "UTF-8" in found.problem.message


def test_latin_1_is_refused_and_not_taken_for_chinese():
    assert read(jsonl([{"match": "Renée", "seq": 2, "type": "match_ended"}]).encode("latin-1")).problems


def test_problems_come_together_with_line_field_match_text_and_nearest_word():
    bad = [{**RECORD[1], "cards": ["h10"], "seat": 7}, {**RECORD[2], "type": "pased"}]
    found = read("{oops\n" + jsonl([bad[0], RECORD[0], bad[1]]))
    assert [(p.source, p.line, p.field, p.match) for p in found.problems] == [
        ("in", 1, None, None),
        ("in", 2, "seat", "局一"),
        ("in", 4, "type", "局一"),
    ]
    assert "passed" in found.problems[2].message
    assert json.loads(found.problems[1].text) == bad[0]
    assert found.events == EVENTS[:1]


def test_a_bad_object_in_an_array_is_named_by_its_first_line_and_reading_goes_on():
    found = read(json.dumps([RECORD[2], {**RECORD[2], "seat": 7}, 5, RECORD[2]], indent=1))
    assert [(problem.line, problem.field) for problem in found.problems] == [(9, "seat"), (16, None)]
    assert found.events == [EVENTS[2]] * 2
    assert b"\n" not in found.problems[0].text


@pytest.mark.parametrize(
    "change",
    [
        {"seat": 7},
        {"seat": True},
        {"seat": 1.5},
        {"seq": "1.04E+05"},
        {"cards": ["X9"]},
        {"cards": []},
        {"Seat": 0},
        {"match": 5},
    ],
)
def test_what_the_record_format_calls_malformed_stays_refused(change):
    assert read(jsonl([RECORD[1] | change])).problem.field.startswith(next(iter(change)))


@pytest.mark.parametrize("seq", ["2", " 2 ", "２", "2.0", 2.0, "2.00E+00"])
def test_a_number_may_be_text_or_have_a_point(seq):
    assert read(jsonl([RECORD[1] | {"seq": seq}])).clean == [EVENTS[1]]


@pytest.mark.parametrize("layout", [jsonl, json.dumps, lambda record: json.dumps(record, indent=8)])
def test_a_closing_count_is_checked_and_is_no_event(layout):
    assert read(layout([*RECORD, {"end": 4}, *RECORD[:2], {"end": 2}])).clean == EVENTS + EVENTS[:2]
    assert "says 4 events, but there are 3" in read(layout([*RECORD[:3], {"end": 4}])).problem.message
    assert read(layout([*RECORD, {"end": "all"}])).problem.field == "end"
    assert read(layout([RECORD[1] | {"seat": 7}, {"end": 1}])).problem.field == "seat"
    assert read(layout([{"end": 0}])).clean == []


@pytest.mark.parametrize("text", [jsonl(), PRETTY, json.dumps(RECORD, indent=1)])
def test_a_stray_first_line_is_one_problem(text):
    found = read("// last week\n" + text + '{"end": 4}')
    assert (found.problem.line, found.events) == (1, EVENTS)


def test_a_closing_count_covers_every_block_of_a_long_file():
    assert len(read(jsonl() * 2000 + '{"end": 8000}').clean) == 8000


@pytest.mark.parametrize("text", [jsonl(), PRETTY, json.dumps(RECORD), json.dumps(RECORD, indent=1)])
def test_a_file_cut_off_anywhere_inside_a_line_or_an_array_says_so(text):
    data = text.encode()
    for size in range(1, len(data)):
        found = read(data[:size])
        between_events = text[0] == "{" and found.events and not found.problems
        if between_events:
            assert data[:size].rstrip().endswith(b"}")
        else:
            assert "cut off" in found.problem.message, data[:size]


@pytest.mark.parametrize("text", ["", "\ufeff", " \r\n", "[]"])
def test_an_empty_input_says_so(text):
    assert "empty" in read(text).problem.message


def test_a_line_over_the_limit_is_refused_and_the_next_is_read():
    found = read(jsonl() + jsonl([RECORD[3] | {"what": "x" * 3 * MAX_LINE_BYTES}]) + jsonl())
    assert (found.problem.line, found.problem.match, found.events) == (5, "局一", EVENTS * 2)


class Endless:
    def __init__(self, start, filler):
        self.parts = [start]
        self.filler = filler * (65536 // len(filler))

    def seekable(self):
        return False

    def read(self, size):
        return self.parts.pop() if self.parts else self.filler


def peak_of(work):
    tracemalloc.start()
    try:
        return work(), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("start", [jsonl() * 9 + '{"what": "', '[{"match": "', 'match,seq,type\n"', ""])
@pytest.mark.slow
def test_a_line_with_no_end_is_refused_in_bounded_memory(start):
    batches = read_stream(Endless(start.encode(), b"x"), "in", ReadOptions(), print)
    problems, peak = peak_of(lambda: [problem for batch in batches for problem in batch.problems])
    assert len(problems) == 1
    assert peak < 40 << 20


def test_an_array_with_no_end_is_streamed():
    batches = read_stream(Endless(b"[", json.dumps(RECORD[2]).encode() + b","), "in", ReadOptions(), print)
    assert set(next(batches).events) == set(next(batches).events) == {EVENTS[2]}


def test_a_clean_export_loads_no_heavy_library(tmp_path):
    (tmp_path / "a").write_text(jsonl() + '{"end": 4}\n')
    script = (
        "import sys; from events.files.readers import *;"
        "print(sum(len(b.events) for b in read_files(sys.argv[1:], ReadOptions(), print)),"
        "*{'openpyxl', 'marshmallow'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path / "a"]).split() == [b"4"]


@pytest.mark.parametrize("field", ["seat", "saet"])
def test_a_null_excuses_neither_a_missing_field_nor_an_unknown_one(field):
    found = read(jsonl([{"match": "m", "seq": 2, "type": "passed", "seat": 0} | {field: None}]))
    assert [problem.field for problem in found.problems] == [field]
