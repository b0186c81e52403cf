"""Archived matches are read in few requests, only as sealed, and hold nothing up when they can't be."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from events.store.archive.access import CALLERS, Archive, Range
from events.store.archive.folder import Folder
from events.store.archive.settings import ArchiveSettings
from events.store.archive.trouble import ArchiveTrouble
from events.store.exporting import export_lines
from events.store.frames import compress
from events.store.selection import Selection
from service.usecases import matches
from tests.events.store.archive.archived import LATER, PLAY, late
from tests.processes import eventually
from tests.records import audit_of, entries, lines_of, match_of, operator, rows, score_all, send
from workers.jobs import rescore
from workers.jobs.pack import pack_before
from workers.jobs.rebuild import rebuild
from workers.jobs.tally import tally_next
from workers.queue import backlog, untallied


@pytest.fixture
def store(store):
    store.archive()
    return store


@pytest.fixture
def reads(monkeypatch):
    asked, read = [], Folder.read
    monkeypatch.setattr(Folder, "read", lambda self, *wanted: asked.append(wanted) or read(self, *wanted))
    return asked


def test_a_request_fetches_just_its_match_once_and_keeps_nothing(store, reads):
    file, offset, size = store.place_of("m2")
    for count in 1, 2:
        matches.read_state(operator(store.database), "m2", len(PLAY["m2"]) - 3, None)
        assert reads == [(file.name, offset, size)] * count


def test_a_batch_is_fetched_in_one_range(store, reads):
    assert len(list(export_lines(store.database, Selection()))) == sum(map(len, PLAY.values()))
    # The first match is tried before the export begins.
    assert len(reads) == 2
    del reads[0]
    rescore.start(store.database, Selection(), {}, "key")
    assert rescore.rescore_next(store.database) == 3 and len(reads) == 2
    # Once for the audits, and once for the tallies.
    assert rebuild(store.database, lambda _: None) == [] and len(reads) == 4


def test_a_sound_frame_of_other_lines_is_not_served(store):
    file, offset, _ = store.place_of("m2")
    lines = lines_of(PLAY["m2"])
    forged = compress([*lines[:-2], lines[-1], lines[-2]], 7)
    file.write_bytes(file.read_bytes() + forged)
    with store.database.transaction() as connection:
        connection.execute("SET LOCAL session_replication_role = replica")
        query = "UPDATE packs SET file_offset = %s, file_size = %s WHERE file_offset = %s"
        connection.execute(query, [file.stat().st_size - len(forged), len(forged), offset])
    with pytest.raises(ArchiveTrouble, match="has changed"):
        store.lines("m2")
    assert store.lines("m3") == lines_of(PLAY["m3"])


def flip(content, at):
    return content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]


@pytest.mark.parametrize(
    ("harm", "cause", "unread"),
    [
        (lambda content: flip(content, len(content) - 40), "archive_changed", 1),
        (lambda content: content[:-1], "archive_changed", 1),
        (lambda content: content + compress([b"{}"]), "archive_changed", 0),
        (lambda content: b"", "archive_changed", 3),
        (None, "archive_missing", 3),
    ],
)
def test_check_names_a_harmed_file_and_the_matches_that_are_lost(store, harm, cause, unread):
    [file] = store.files
    content = file.read_bytes()
    file.write_bytes(harm(content)) if harm else file.unlink()
    faults = store.faults()
    assert {fault.kind for fault in faults} == {cause}
    assert all(name in faults[0].message for name in (file.name, *PLAY))
    assert len({fault.match for fault in faults if fault.match and file.name in fault.message}) == unread
    file.write_bytes(content)
    assert store.faults() == []


def test_a_rebuild_keeps_what_it_cannot_read_and_says_so(store):
    def kept():
        return entries(store.database), audit_of(store.database, "m2"), rows(store.database, "TABLE tallies")

    before = kept()
    with store.unmounted():
        faults = rebuild(store.database, lambda _: None)
        assert {fault.kind for fault in (*faults, *store.faults())} == {"archive_unreachable"}
    assert {fault.match for fault in faults} == PLAY.keys() and kept() == before and before[2]


def test_workers_wait_for_the_archive_and_hold_up_no_other_match(store):
    database, live = store.database, match_of(seed=9, match="live")
    with store.unmounted():
        waiting = rescore.start(database, Selection(matches=["m3"]), {}, "key")
        with database.connection() as connection:
            untallied.queue(connection, [1])
        send(database, [late("m2"), *live])
        for _ in range(10):
            store.settle()
            rows(database, "UPDATE progress SET claimed_until = '-infinity'")
        with pytest.raises(ArchiveTrouble):
            tally_next(database)
        assert rows(database, "SELECT match_no, failed FROM untallied") == [(1, False)]
        assert pack_before(database, LATER) == 1
        other = rescore.start(database, Selection(matches=["live"]), {}, "key")
        while rescore.rescore_next(database):
            pass
        assert dict(rows(database, "SELECT id, status FROM jobs")) == {waiting: "running", other: "ready"}
        with database.connection() as connection:
            status = backlog.status(connection)
        assert (status.set_aside, status.waiting_for_archive) == (0, 1)
        assert audit_of(database, "live")["verified_through"] == len(live)
    score_all(database)
    assert audit_of(database, "m2")["verified_through"] == late("m2")["seq"]
    assert tally_next(database) and rescore.rescore_next(database, waiting) == 1 and not store.faults()


@pytest.mark.slow
def test_a_hung_folder_holds_few_callers_and_those_not_for_ever(tmp_path):
    # Opening a pipe that nobody writes to hangs, as a dead mount does.
    for name in "file", "probe":
        os.mkfifo(tmp_path / name)
    (tmp_path / "sound").write_bytes(b"abc")
    archive, sound = Archive(ArchiveSettings(tmp_path, silence=2)), Range("sound", 1, 1)
    with ThreadPoolExecutor(3 * CALLERS) as threads:
        asked = [threads.submit(archive.read, [Range("file", 0, 1)]) for _ in range(3 * CALLERS)]
        answers = [answer for done in as_completed(asked) for answer in done.result().values()]
    assert all(isinstance(answer, TimeoutError) for answer in answers)
    assert sum(thread.name == "archive" for thread in threading.enumerate()) == CALLERS
    assert isinstance(archive.read([sound])[sound], TimeoutError)
    for name in "file", "probe":
        pipe = os.open(tmp_path / name, os.O_RDWR)
        (tmp_path / name).unlink()
        os.close(pipe)
    eventually(lambda: archive.read([sound]) == {sound: b"b"})
