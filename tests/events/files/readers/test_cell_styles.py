"""Numbers that a workbook shows as dates, and workbooks that LibreOffice has saved."""

import io
import shutil
import subprocess
import zipfile
from types import SimpleNamespace

import pytest

from events.model.decode import load
from tests.events.files.readers.records import RECORD, read, read_paths, written, zipped
from tests.events.files.readers.test_worksheet import MAIN, NOTE, sheet
from tests.events.files.test_writers import FRAGILE, naming
from tests.events.samples import SAMPLES


def styled(format_id, own=""):
    styles = (
        f'<styleSheet xmlns="{MAIN}">{own}<cellXfs><xf/><xf numFmtId="{format_id}"/></cellXfs></styleSheet>'
    )
    parts = {
        "xl/styles.xml": styles,
        "xl/worksheets/sheet1.xml": sheet(f'<row>{NOTE}<c s="1"><v>46089</v></c></row>'),
    }
    with zipfile.ZipFile(io.BytesIO(written("xlsx"))) as book:
        return read(zipped({name: book.read(name) for name in book.namelist()} | parts))


@pytest.mark.parametrize("format_id", [14, 27, 31, 36, 50, 58])
def test_text_that_became_a_date_is_refused_in_every_locale(format_id):
    assert "turned this into the date or time 2026-03-08" in styled(format_id).problem.message


def test_a_workbooks_own_code_for_a_format_decides():
    own = '<numFmts><numFmt numFmtId="{}" formatCode="{}"/></numFmts>'
    assert styled(58, own.format(58, "0")).clean[0].what == styled(37).clean[0].what == "46089"
    assert styled(176, own.format(176, "m&quot;月&quot;d&quot;日&quot;")).problem.field == "what"


def test_the_room_that_turned_into_a_date(shared):
    assert {p.field for p in read_paths(shared / "faults/room-turned-into-a-date.xlsx").problems} == {"room"}


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    """Files as LibreOffice saves them, after opening ours or taking typed cells as it would from a person."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    folder = tmp_path_factory.mktemp("libreoffice")
    record = [*RECORD, *SAMPLES, *(event for text in FRAGILE for event in naming(text))]
    (folder / "ours.xlsx").write_bytes(written("xlsx", record))
    head = "match,seq,type,at,game,room,players,expired\n"
    start = "m,1,match_started,2026-12-24 21:05:00,wuhan,{},a b c d,\nm,2,match_ended,,,,,TRUE\n"
    (folder / "typed.csv").write_text(head + start.format(88))
    (folder / "dated.csv").write_text(head + start.format("2026-03-08"))
    office = ["soffice", f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    for inputs in (["ours.xlsx"], ["--infilter=CSV:44,34,76,1,,1033,false,true", "typed.csv", "dated.csv"]):
        subprocess.run([*office, "--convert-to", "xlsx", "--outdir", "out", *inputs], cwd=folder, check=True)
    return SimpleNamespace(
        record=record, **{path.stem: path.read_bytes() for path in (folder / "out").iterdir()}
    )


@pytest.mark.slow
def test_our_workbook_is_the_same_record_after_libreoffice_saves_it(saved):
    assert read(saved.ours).clean == [load(fields) for fields in saved.record]


def test_libreoffices_dates_numbers_and_truth_values_are_read(saved):
    started, ended = read(saved.typed, zone="+08:00").clean
    assert (started.at.isoformat(), started.room, ended.expired) == ("2026-12-24T21:05:00+08:00", "88", True)
    assert read(saved.dated, zone="+08:00").problem.field == "room"
