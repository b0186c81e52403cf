"""A sheet's XML, as programs other than openpyxl write it."""

import io
import zipfile

from tests.events.files.readers.records import read, written, zipped

HEADER = "".join(f'<c t="str"><v>{name}</v></c>' for name in ("match", "seq", "type", "what"))
NOTE = '<c t="str"><v>m</v></c><c><v>2.0</v></c><c t="str"><v>noted</v></c>'
MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"


def sheet(rows):
    return f'<worksheet xmlns="{MAIN}"><sheetData><row>{HEADER}</row>{rows}</sheetData></worksheet>'


def workbook(xml):
    with zipfile.ZipFile(io.BytesIO(written("xlsx"))) as book:
        return zipped({name: book.read(name) for name in book.namelist()} | {"xl/worksheets/sheet1.xml": xml})


def what_in(cell):
    [event] = read(workbook(sheet(f"<row>{NOTE}{cell}</row>"))).clean
    return event.what


def test_runs_of_text_are_joined_without_their_pronunciation():
    runs = "<r><t>掉</t></r>\n  <r><rPr><b/></rPr><t>线</t></r><rPh><t>diaoxian</t></rPh>"
    assert what_in(f'<c t="inlineStr"><is>{runs}</is></c>') == "掉线"


def test_a_formula_counts_as_the_value_that_was_saved_with_it():
    assert what_in('<c t="str"><f>"a"&amp;"b"</f><v>ab</v></c>') == "ab"


def test_elements_may_have_a_prefix():
    xml = sheet(f"<row>{NOTE}<c><v>7</v></c></row>").replace("<", "<x:").replace("<x:/", "</x:")
    assert [event.what for event in read(workbook(xml.replace("xmlns", "xmlns:x"))).clean] == ["7"]


def test_a_problem_has_the_rows_own_number():
    found = read(workbook(sheet(f'<row r="40">{NOTE}<c r="D40" t="e"><v>#N/A</v></c></row>')))
    assert (found.problem.line, found.problem.field) == (40, "what")


def test_a_sheet_that_declares_entities_is_refused():
    xml = '<!DOCTYPE worksheet [<!ENTITY a "b">]>' + sheet(f'<row>{NOTE}<c t="str"><v>&a;</v></c></row>')
    assert "damaged" in read(workbook(xml)).problem.message
