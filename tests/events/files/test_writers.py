import csv
import io
import json
from datetime import date
from itertools import islice

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.files import sheets
from events.files.columns import COLUMNS
from events.files.sheets import write_sheet
from events.files.writers import RECORD_FORMATS
from events.model.decode import load
from events.model.ids import is_id
from events.model.malformed import Malformed
from events.model.sameness import differing_field
from projections.games.simulator import hall
from tests.events.files.readers.records import EVENTS, read, written
from tests.events.samples import SAMPLES, event, started

FRAGILE = ["=1+1", "+1", "-1", "@a", "007", " a ", "'=1", "1234567890123456789", "1e5", "1-2", "TRUE", "#N/A"]
TEXTS = [
    *FRAGILE,
    "'x",
    "'",
    '="a"',
    "NULL",
    "\\N",
    "_x0041_",
    "_x000D_",
    "a,b|c",
    "１",
    "{}",
    "end",
    "1.2E+18",
    "\ufeffa",
]

each_format = pytest.mark.parametrize("format", RECORD_FORMATS)


def assert_round_trip(format, record):
    back = read(written(format, record)).clean
    assert back == [load(fields) for fields in record]
    assert not any(differing_field(event, load(fields)) for event, fields in zip(back, record, strict=True))


def naming(text, what=None):
    return [
        started(match=text, room=text, players=[text, "1st", "2nd", "3rd"]),
        event("noted", match=text, what=text if what is None else what, meta={text: what}),
    ]


@each_format
def test_every_shape_of_event_round_trips(format):
    assert_round_trip(format, SAMPLES)
    assert_round_trip(format, [event("dealt", hands=hands) for hands in ([None] * 4, [[], None, ["S2"], []])])
    assert_round_trip(format, [])


@each_format
def test_simulated_matches_round_trip(format):
    assert_round_trip(
        format, [fields for match in islice(hall(3, deals=1, faulty=0.5), 8) for fields in match.events]
    )


@each_format
def test_text_that_a_spreadsheet_would_change_comes_back_unchanged(format):
    assert_round_trip(format, [fields for text in TEXTS for fields in naming(text)])
    whats = ["", " ", "\0\x1b", "a\r\nb\r", "\n", "\uffff", "a\n\ufeffb", 'a\\"b']
    assert_round_trip(format, [fields for what in whats for fields in naming("m", what)])


text = st.text() | st.text("'\"=-+ \t\r\n\\N0_x.,|{}[]e\ufeff")


@each_format
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(text.filter(is_id), text), min_size=1, max_size=8))
def test_any_text_round_trips(format, pairs):
    assert_round_trip(format, [fields for name, what in pairs for fields in naming(name, what)])


def test_an_event_too_long_for_a_cell_runs_on_and_comes_back():
    record = [event("noted", what="\0😀" * 5000, meta={"long": " =😀_x0041_ " * 4000})]
    assert_round_trip("xlsx", record)
    rows = openpyxl.load_workbook(io.BytesIO(written("xlsx", record))).active.values
    assert max(len(str(cell).encode("utf-16-le")) // 2 for row in rows for cell in row) <= 32_767


def test_the_columns_of_version_1_0_0_keep_their_places():
    assert " ".join(COLUMNS).startswith(
        "match seq type at seat cards as to card seats hands level shown levels order start tile meld tiles "
        "kind dealer indicator wall points what game room players options meta event "
    )


def test_a_long_event_is_read_as_version_1_0_0_wrote_it():
    line = json.dumps(event("noted", what="x" * 20))
    header, out = COLUMNS[: COLUMNS.index("event") + 1], io.BytesIO()
    write_sheet(out, "xlsx", header, [[*[None] * (len(header) - 1), line[:20], line[20:40], line[40:]]])
    assert read(out.getvalue()).clean == [load(json.loads(line))]


def test_rows_past_the_limit_of_a_sheet_go_on_in_the_next(monkeypatch):
    monkeypatch.setattr(sheets, "MAX_ROWS", 3)
    book = openpyxl.load_workbook(io.BytesIO(written("xlsx")))
    assert [(sheet.max_row, next(sheet.values)) for sheet in book] == [
        (3, COLUMNS),
        (3, COLUMNS),
        (2, COLUMNS),
    ]
    assert read(written("xlsx")).clean == EVENTS


def sheet_of(format, row):
    out = io.BytesIO()
    write_sheet(out, format, ["title"], [row])
    out.seek(0)
    return out


def test_a_csv_marks_fragile_text_with_an_apostrophe_and_nothing_else():
    sheet = sheet_of("csv", [*FRAGILE, "张三", "10001", -5, None, date(2026, 1, 2)])
    _, row = csv.reader(io.StringIO(sheet.read().decode("utf-8-sig")))
    assert row == [*("'" + text for text in FRAGILE), "张三", "10001", "-5", "", "2026-01-02"]


def test_an_xlsx_holds_text_as_text_and_numbers_as_numbers():
    row = openpyxl.load_workbook(sheet_of("xlsx", [*FRAGILE, -5, 10**18 + 1])).active[2]
    assert [(cell.value, cell.data_type) for cell in row] == [
        *((text, "s") for text in FRAGILE),
        (-5, "n"),
        ("1000000000000000001", "s"),
    ]


def test_a_text_too_long_for_a_cell_is_refused_and_never_cut_short():
    with pytest.raises(Malformed, match="32,767"):
        sheet_of("xlsx", ["x" * 32_768])


@each_format
def test_a_halls_fields_and_options_round_trip(format):
    options = {"rising": False, "deal_points": [3, 2, 1], "tax": 50, "quits": "none"}
    assert_round_trip(
        format,
        [
            started(sitting="3-8", server="1.10", options=options),
            event("dealt", 2, hands=[None] * 4, funds=[0, 5, 10**15, 7]),
            event("match_ended", 3, expired=True),
            event("match_ended", 4, expired=False),
        ],
    )
