import gzip
import lzma
import os

import pytest

from events.files.readers.options import MAX_ARCHIVE_DEPTH
from events.zstd import zstd
from tests.events.files.readers.records import EVENTS, RECORD, jsonl, read, read_paths, written, zipped

GZIP = gzip.compress(jsonl().encode())
SKIPPED_FRAME = b"\x50\x2a\x4d\x18\3\0\0\0abc"
ZSTD = zstd.compress(jsonl().encode(), options={zstd.CompressionParameter.checksum_flag: 1})
PACKINGS = {
    "zstd": ZSTD,
    "zstd of many frames": b"".join(SKIPPED_FRAME + zstd.compress(jsonl([e]).encode()) for e in RECORD),
    "sheet in zstd in zip": zipped({"x": zstd.compress(written("csv"))}),
    "gzip": GZIP,
    "joined and padded gzip": b"".join(gzip.compress(jsonl([e]).encode()) for e in RECORD) + bytes(9),
    "zip": zipped({"a/1.jsonl": jsonl(RECORD[:1]), "a/2.csv": written("csv", RECORD[1:])}),
    "gzip in zip": zipped({"x": GZIP}),
    "workbook in zip in gzip": gzip.compress(zipped({"x": written("xlsx")})),
}


@pytest.mark.parametrize("step", [None, 7])
@pytest.mark.parametrize("packing", PACKINGS)
def test_archives_are_read_from_a_file_or_a_pipe(packing, step):
    assert read(PACKINGS[packing], step=step).clean == EVENTS


@pytest.mark.parametrize("compress", [gzip.compress, zstd.compress], ids=["gzip", "zstd"])
def test_a_file_that_unpacks_to_many_chunks_loses_nothing(compress):
    assert read(compress(jsonl().encode() * 1500) * 2).clean == EVENTS * 3000


def test_a_zstd_that_is_cut_off_in_any_frame_or_damaged_says_so():
    for size in set(range(4, 2 * len(ZSTD))) - {len(ZSTD)}:
        assert "cut off" in read((ZSTD * 2)[:size]).problem.message
    for data in (ZSTD[:-4] + bytes(4), ZSTD + b"not a frame"):
        assert "damaged" in read(data).problem.message


def test_a_zstd_with_too_long_a_window_is_not_called_damaged():
    def with_window(bits):
        packer = zstd.ZstdCompressor(options={zstd.CompressionParameter.window_log: bits})
        return packer.compress(jsonl().encode()) + packer.flush()

    assert read(with_window(27)).clean == EVENTS
    assert "over 128 MiB of memory" in read(with_window(28)).problem.message


@pytest.mark.parametrize("data", [GZIP, PACKINGS["zip"], written("xlsx")], ids=["gzip", "zip", "xlsx"])
def test_an_archive_that_is_cut_off_says_so(data):
    for size in (4, 30, len(data) // 2, len(data) - 1):
        assert "cut off" in read(data[:size]).problem.message


def test_a_gzip_with_a_wrong_checksum_is_refused():
    assert "damaged" in read(GZIP[:-8] + bytes(4) + GZIP[-4:]).problem.message


@pytest.mark.parametrize("packing", [*PACKINGS.values(), written("xlsx")], ids=[*PACKINGS, "xlsx"])
def test_unpacking_stops_at_the_limit(packing):
    assert "unpacks to more than the limit of 200 bytes" in read(packing, max_unpacked=200).problem.message


def test_the_limit_covers_all_the_members_together():
    member = gzip.compress(jsonl().encode() * 100)
    assert read(zipped({"a": member}), max_unpacked=60_000).clean
    assert "limit" in read(zipped({"a": member, "b": member}), max_unpacked=60_000).problem.message


@pytest.mark.slow
def test_an_archive_that_unpacks_out_of_all_proportion_is_refused():
    bomb = jsonl().encode() + (b" " * 9999 + b"\n") * 7000
    for data in (gzip.compress(bomb), zstd.compress(bomb), zipped({"a": bomb})):
        assert "200 times its size" in read(data).problem.message


def test_archives_nest_up_to_the_limit():
    data = jsonl().encode()
    for _ in range(MAX_ARCHIVE_DEPTH):
        data = zipped({"a": data})
    assert read(data).clean == EVENTS
    assert "nested" in read(gzip.compress(data)).problem.message


def test_a_problem_names_its_member_even_in_the_code_page_of_windows():
    data = zipped({"abcd.jsonl": jsonl([RECORD[1] | {"seat": 7}])}).replace(b"abcd", "牌谱".encode("gb18030"))
    assert read(data).problem.source == "in/牌谱.jsonl"


LITTERED = {
    ".DS_Store": b"\0\0\0\1Bud1",
    "README.txt": b"Last week's matches",
    "Thumbs.db": b"\xd0\xcf\x11\xe0",
    "__MACOSX/._a.jsonl": b"\0\5\x16\7",
    "deep/named wrongly.xlsx": jsonl().encode(),
    "empty.jsonl": b"",
    "~$open.xlsx": b"lock",
}


def test_folders_and_zips_skip_litter_say_so_and_go_by_content(tmp_path):
    for name, content in LITTERED.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content)
    for found in (read_paths(tmp_path), read(zipped(LITTERED))):
        assert found.clean == EVENTS
        assert ["skipped" in notice for notice in found.notices] == [True] * 6


def test_a_file_that_is_named_as_a_record_is_never_just_skipped():
    assert read(zipped({"a.jsonl": jsonl(), "b.csv": "one,two\n"})).problem.source == "in/b.csv"


def test_a_folder_is_read_past_loops_and_pipes(tmp_path):
    (tmp_path / "a").write_text(jsonl())
    (tmp_path / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe")
    assert read_paths(tmp_path).clean == EVENTS


def test_a_folder_or_zip_without_records_and_a_missing_file_are_problems(tmp_path):
    assert "no records" in read_paths(tmp_path).problem.message
    assert "no events" in read(zipped({"notes.txt": "hello"})).problem.message
    assert "No such file" in read_paths(tmp_path / "absent").problem.message


@pytest.mark.parametrize(
    ("data", "fix"),
    [(lzma.compress(b"x"), "unpack it"), (b"\xd0\xcf\x11\xe0", "xlsx"), (b"hello", "match, seq")],
)
def test_a_file_of_another_kind_is_refused_with_the_fix(data, fix):
    assert fix in read(data).problem.message


def test_progress_adds_up_to_the_size_of_the_files(tmp_path):
    big = zipped({"a": jsonl(), "b.png": os.urandom(300_000)})
    for name, data in {"a": jsonl().encode() * 999, "b": GZIP, "c": big}.items():
        (tmp_path / name).write_bytes(data)
    steps = []
    read_paths(tmp_path, progress=steps.append)
    assert sum(steps) == sum(path.stat().st_size for path in tmp_path.iterdir())
