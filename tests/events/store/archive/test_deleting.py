"""An expiry deletes spent files, says truly what is left, and holds up no worker while it can't."""

from pathlib import Path
from time import monotonic

import pytest

from events.seal.sealer import restart
from events.store.archive.drafts import sole_archiver
from events.store.archive.files import probe
from events.store.archive.folder import Folder
from events.store.archive.settings import BucketPath
from service.usecases import expiries
from tests.events.store.archive.archived import new_store
from tests.processes import eventually
from tests.records import payments
from tests.service.usecases.deciding import caller_of
from workers.jobs.expire import expire_next


def add(store, room):
    store.add(payments(room, "abcd", {"2020-01-01T10:00": [1, -1, 0, 0]}, room=room))


def approved(store, room=None, **how):
    caller = caller_of(store.database)
    dry = expiries.carry_on(caller, expiries.start_expiry(caller, "2021-01-01", room, **how))
    expiries.approve(caller, dry["id"])
    return dry["id"]


def figures(store, expiry_id):
    result = expiries.carry_on(caller_of(store.database), expiry_id)["result"]
    return [result[name] for name in ("matches", "files", "lingering", "undeleted_files")]


def expired(store, room=None, **how):
    return figures(store, approved(store, room, **how))


@pytest.fixture
def store(new_database, tmp_path):
    """The one match of room `a`, alone in a file."""
    with new_store(new_database, tmp_path) as store:
        add(store, "a")
        store.archive()
        yield store


def test_it_waits_for_an_archiving_without_holding_a_worker(store):
    expiry = approved(store)
    with sole_archiver(store.database):
        assert [expire_next(store.database) for _ in range(3)] == [True, False, False]
        assert expiries.read_expiry(caller_of(store.database), expiry)["status"] == "dropping"
    assert figures(store, expiry) == [1, 1, 0, 0] and store.files == []


@pytest.mark.parametrize("others", [False, True])
def test_an_empty_mount_point_is_not_taken_for_a_deleted_file(store, others):
    if others:
        add(store, "b")
        store.archive()
    with store.unmounted():
        (store.folder / "archive").mkdir()
        assert expired(store, "a") == [1, 0, 1, 1]
    assert expired(store, "a") == [0, 1, 0, 0] and len(store.files) == others


def test_a_lost_file_is_struck_off_if_the_archive_has_the_others(store):
    [lost] = store.files
    add(store, "b")
    store.archive()
    lost.unlink()
    assert expired(store, "a") == [1, 1, 0, 0]
    store.settle()
    assert store.faults() == []


def test_a_restored_store_goes_on_archiving_when_its_spent_files_were_deleted_by_the_first(store):
    restart(store.database, store.folder / "seal")
    store.files[0].unlink()
    assert expired(store) == [1, 0, 1, 0]
    with store.database.connection() as connection:
        assert probe(connection) is None
    add(store, "b")
    assert store.archive().moved.matches == 1
    assert expired(store, "a", delete_inherited=True) == [0, 1, 0, 0]


def test_play_in_a_file_that_a_killed_archiving_left_is_counted_and_then_deleted(store, monkeypatch):
    def dies(self, name, content):
        Path(store.folder, "archive", name).write_bytes(content.read())
        raise KeyboardInterrupt

    add(store, "b")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Folder, "put", dies)
        store.archive()
    with store.unmounted():
        assert expired(store, "b") == [1, 0, 1, 0]
    expired(store, "b")
    assert len(store.files) == 1


def test_in_s3_a_file_is_deleted_and_a_silent_server_is_soon_given_up(
    s3, new_database, tmp_path, monkeypatch
):
    env = s3.new_archive()
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    url = env["PAIPU_ARCHIVE_URL"]
    with new_store(new_database, tmp_path, BucketPath("paipu", url.rpartition("/")[2] + "/")) as store:
        for room in "abc":
            add(store, room)
            store.archive()
        assert expired(store, "a") == [1, 1, 0, 0] and len(s3.keys(url)) == 2
        store.settle()
        assert store.faults() == [] and store.lines("b")
        with s3.frozen():
            expiry, began = approved(store, "b"), monotonic()
            assert figures(store, expiry) == [1, 0, 1, 1]
            assert monotonic() - began < store.database.archive.settings.silence
        with store.database.connection() as connection:
            eventually(lambda: probe(connection) is None)
        assert expired(store) == [1, 2, 0, 0] and s3.keys(url) == []
