import csv
import io
import json
import re
import zipfile
from datetime import datetime
from pathlib import Path

import openpyxl
import pytest

from events.files.columns import COLUMN_NAMED, COLUMNS
from events.files.spelling import folded
from events.model.decode import load
from tests.events.files.readers.records import EVENTS, RECORD, read, written, zipped

ROWS = [
    ["match", "seq", "type", "game", "room", "players", "seat", "cards", "at"],
    ["局一", 1, "match_started", "guandan", "一号房", "张三, 李四, Zoë, 007", None, None, None],
    ["局一", 2, "played", None, None, None, 0, "红桃10 大王", None],
    ["局一", 3, "passed", None, None, None, 1, None, "2026/12/24 21:05 +08:00"],
]


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"表{number}")
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


@pytest.fixture(params=[",", ";", "\t", "|", "xlsx"])
def sheet(request):
    return workbook if request.param == "xlsx" else lambda rows: delimited(rows, request.param)


def test_titles_empty_rows_and_repeated_headers_are_passed_over(sheet):
    found = read(sheet([["Matches, week 52"], [], ROWS[0], ROWS[1], [None] * 9, ROWS[0], *ROWS[2:]]))
    assert (found.clean, found.numbers) == (EVENTS[:3], [4, 7, 8])


@pytest.mark.parametrize(
    "header",
    [
        [" Match ID", "SEQ", "Type ", "Game", "Room", "Players", "Seat", "Cards", "Time"],
        ["对局", "序号", "类型", "游戏", "房间", "玩家", "座位", "出牌", "时间"],
        ["对局（match）", "序号", "事件", "游戏", "房间", "玩家", "seat (0-3)", "cards", "at"],
    ],
)
def test_headers_come_in_any_order_and_case_in_english_or_chinese(sheet, header):
    assert read(sheet([row[::-1] for row in [header, *ROWS[1:]]])).clean == EVENTS[:3]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_sheet_comes_in_any_of_the_encodings(encoding):
    assert read(("sep=;\r\n" + delimited(ROWS, ";")).encode(encoding)).clean == EVENTS[:3]


@pytest.mark.parametrize(
    "cards", ["HT HR", "HT,HR", "HT，HR", '["HT","HR"]', "['HT', 'HR']", "{HT,HR}", "HTHR"]
)
def test_a_list_is_split_by_spaces_or_commas_or_is_json(cards):
    assert read(delimited([ROWS[0], [*ROWS[2][:7], cards, "NULL"]])).clean == [EVENTS[1]]


def test_an_object_or_a_list_may_be_spread_over_columns():
    header = "match,seq,type,game,room,players.0,players.1,players[2],players[3],options.gains,meta.Table\n"
    assert read(header + "m,1,开局,掼蛋,r,a,b,c,d,3 2 1,x\n").clean == [
        load(
            {"match": "m", "seq": 1, "type": "match_started", "game": "guandan", "room": "r"}
            | {"players": list("abcd"), "options": {"gains": [3, 2, 1]}, "meta": {"Table": "x"}}
        )
    ]


def test_three_players_with_a_space_in_a_name_are_not_taken_for_four():
    assert read(delimited([ROWS[0], [*ROWS[1][:5], "Li Si, a, b"]])).problem.field == "players"


def test_problems_name_row_field_and_match_and_keep_the_row(sheet):
    problem = read(sheet([*ROWS, [*ROWS[2][:6], 7, "h10"]])).problem
    assert (problem.line, problem.field, problem.match) == (5, "seat", "局一")
    assert read(problem.text.replace(b'"7"', b'"0"')).clean[0].cards == ("HT",)


def test_an_unknown_column_is_refused_once_with_the_nearest_name(sheet):
    problem = read(sheet([[*ROWS[0], "pointz"], *([*row, 1] for row in ROWS[1:])])).problem
    assert (problem.field, "'points'" in problem.message) == ("pointz", True)


def test_remarks_and_a_row_index_are_left_out_with_a_notice(sheet):
    found = read(sheet([[None, *ROWS[0], "备注"], *([7, *row, "seen"] for row in ROWS[1:])]))
    assert (found.clean, len(found.notices)) == (EVENTS[:3], 2)


def test_a_cell_beyond_the_header_or_an_event_above_it_is_refused():
    assert "no header" in read("match,seq,type,seat,cards\nm,2,played,0,S5,H5\n").problem.message
    assert read(delimited([ROWS[2], *ROWS])).problem.line == 1


def test_two_columns_for_one_field_must_agree():
    assert read("match,seq,type,seat,座位\nm,2,passed,0,1\n").problem.field == "seat"


def test_a_sheet_with_only_a_header_is_empty(sheet):
    assert "empty" in read(sheet(ROWS[:1])).problem.message


def test_a_csv_cut_off_inside_a_row_says_so():
    data = written("csv")
    row = data.index("局一,2".encode())
    for size in (row + 9, data.index(b" HR"), data.index(b"and a")):
        problem = read(data[:size]).problem
        assert ("cut off" in problem.message, problem.match) == (True, "局一")


def test_the_closing_count_of_a_sheet_is_checked_wherever_sorting_has_put_it():
    header, *rows = written("csv").splitlines(keepends=True)
    assert read(header + b"".join(rows[::-1])).clean == EVENTS[::-1]
    assert read(written("csv") * 2).clean == EVENTS * 2
    assert "says 4 events, but there are 3" in read(header + b"".join(rows[1:])).problem.message


def test_a_date_cell_takes_its_zone_from_the_flag_or_the_header():
    row = [*ROWS[3][:8], datetime.fromisoformat("2026-12-24 21:05")]
    assert read(workbook([ROWS[0], row]), zone="+08:00").clean == [EVENTS[2]]
    assert read(workbook([[*ROWS[0][:8], "时间(北京时间)"], row])).clean == [EVENTS[2]]
    assert "--zone" in read(workbook([ROWS[0], row])).problem.message


@pytest.mark.parametrize("match", [1.234567890123457e18, datetime.fromisoformat("2026-01-02"), "#N/A"])
def test_an_id_that_the_spreadsheet_has_spoilt_is_refused(match):
    assert "spreadsheet" in read(workbook([ROWS[0], [match, *ROWS[3][1:]]])).problem.message


def test_an_id_may_be_a_number_cell_but_not_a_rounded_one():
    assert read(workbook([ROWS[0], [1001, *ROWS[3][1:]]])).clean[0].match == "1001"
    assert "rounded" in read("match,seq,type\n1.23457E+18,2,match_ended\n").problem.message


def test_every_sheet_with_a_header_is_read_and_the_others_are_named():
    found = read(workbook([["Notes"]], ROWS[:2], [ROWS[0], *ROWS[2:]]))
    assert found.clean == EVENTS[:3]
    assert ("表1" in found.notices[0], found.batches[-1].source) == (True, "in [表3]")


def test_a_workbook_with_a_huge_row_is_refused_unread():
    archive = zipfile.ZipFile(io.BytesIO(workbook(ROWS)))
    parts = {name: archive.read(name) for name in archive.namelist()}
    parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(
        b"<v>", b"<v>" + b" " * 5_000_000, 1
    )
    assert "row of over" in read(zipped(parts)).problem.message


AS_JSON = [json.dumps(fields, ensure_ascii=False) for fields in RECORD]


@pytest.mark.parametrize("header", [[], [["id", "doc", "created"]], [["id", "payload", "time"]]])
def test_a_dump_has_one_json_event_in_some_column(sheet, header):
    assert read(sheet([*header, *([9, text, "today"] for text in AS_JSON)])).clean == EVENTS


def test_a_dump_may_keep_some_fields_in_columns_and_the_rest_as_json():
    found = read(
        delimited(
            [
                ["id", "match_id", "seq", "type", "data"],
                [9, "局一", 2, "played", '{"seat":0,"cards":["HT","HR"]}'],
            ]
        )
    )
    assert (found.clean, found.notices) == ([EVENTS[1]], ["in: ignored the column 'id'"])


def test_postgresqls_own_dumps_are_read():
    copied = "".join("9\t" + text.replace("\\", "\\\\") + "\t\\N\n" for text in AS_JSON)
    hexed = "".join(f"9,\\x{text.encode().hex()}\n" for text in AS_JSON)
    drawn = " id | event\n----+------\n" + "".join(f"  9 | {text}\n" for text in AS_JSON) + "(4 rows)\n"
    assert read(copied).clean == read(hexed).clean == read(drawn).clean == EVENTS


def test_backslashes_that_a_dump_may_have_doubled_are_not_guessed_at():
    assert "backslashes" in read("9\t" + json.dumps(RECORD[1]).replace("\\", "\\\\") + "\n").problem.message


def test_a_row_of_a_dump_without_an_event_is_refused():
    assert read(delimited([[1, AS_JSON[0]], [2, "lost"]])).problem.line == 2


def test_the_manual_lists_every_column_and_only_headers_that_are_read():
    page = (Path(__file__).parents[4] / "docs/files.md").read_text()
    table = page.partition("| column | also headed |")[2].partition("\n\n")[0]
    listed = re.findall(r"(?m)^\| `(\w+)` \| (.+?) \|", table)
    assert tuple(column for column, _ in listed) == COLUMNS
    assert {
        folded(name): column for column, names in listed for name in [column, *names.split(", ")]
    } == COLUMN_NAMED
