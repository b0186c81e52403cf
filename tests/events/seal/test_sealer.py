"""The sealer seals each run once, survives a kill at any line, and extends only what it signed."""

import itertools
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from events.refusals import Conflict
from events.seal import due_runs
from events.seal.agreement import KeyElsewhere
from events.seal.sealer import restart, seal_next
from events.seal.stored import Broken
from events.seal.tree import EMPTY_ROOT
from events.store.database import Database
from events.store.decisions import Decision
from events.store.recording import record
from service.usecases.disputes import Complaint, open_dispute
from service.usecases.seal import match_evidence
from tests.events.seal.stores import checkpoint_of, decide, faults_in, key_of, rows, seal, tamper, write
from tests.records import operator
from workers.queue.backlog import oldest_waits

LEAVES = "SELECT number, first, last FROM leaves ORDER BY position"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "seal"


def rewind(database, size):
    tamper(
        database,
        f"DELETE FROM leaves WHERE position >= {size}",
        f"DELETE FROM checkpoints WHERE size > {size}",
    )


def test_an_empty_store_gets_a_checkpoint_and_a_key_for_its_owner_alone(database, folder):
    assert seal_next(database, folder) == 0
    assert checkpoint_of(database)[1:] == (0, EMPTY_ROOT)
    assert {path.stat().st_mode & 0o077 for path in (folder, *folder.iterdir())} == {0}


def test_runs_are_merged_by_stream_and_a_late_event_gets_a_later_leaf(database, folder):
    for seq in 1, 2, 3, 6, 5:
        write(database, "m", seq)
    assert seal_next(database, folder) == 5
    write(database, "m", 4)
    assert seal_next(database, folder) == 1
    assert seal_next(database, folder) == 0
    assert rows(database, LEAVES) == [(1, 1, 3), (2, 5, 6), (3, 4, 4)]
    assert faults_in(database, folder) == []


def test_a_long_run_is_split_and_a_batch_is_bounded(database, folder, monkeypatch):
    monkeypatch.setattr(due_runs, "BATCH_LINES", 2000)
    write(database, "m", *range(1, 2501))
    write(database, "m", 2501)
    assert seal_next(database, folder) == 1
    assert rows(database, LEAVES) == [(1, 1, 1000), (2, 1001, 2000), (3, 2001, 2500)]


def test_a_transaction_that_commits_late_is_sealed_all_the_same(database, folder):
    with database.transaction() as slow:
        record(slow, "case:1", Decision())
        decide(database, "case:2")
        seal(database, folder)
    seal(database, folder)
    assert rows(database, "SELECT stream FROM leaves ORDER BY position") == [("case:2",), ("case:1",)]


def test_sealers_beside_writers_make_one_tree(database, folder):
    def play(match):
        for seq in range(1, 16):
            write(database, match, seq)
            seal_next(database, folder)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, "abcd"))
    assert rows(database, "SELECT sum(last - first + 1) FROM leaves") == [(60,)]
    assert faults_in(database, folder) == []


KILLED_AT_A_LINE = """
import os, signal, sys
from pathlib import Path
from events.seal.sealer import seal_next
from events.store.database import Database

for order in sys.stdin:
    url, folder, left = order.split("\\t")
    if pid := os.fork():
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
        continue
    left, seen = int(left), set()

    def trace(frame, what, _):
        global left
        if not frame.f_code.co_filename.endswith(("seal/sealer.py", "seal/folder.py")):
            return None
        # Each line once for each caller's line, since files are written from several places.
        place = frame.f_code, frame.f_lineno, frame.f_back.f_lineno
        left -= place not in seen
        seen.add(place)
        if left < 0:
            os.kill(os.getpid(), signal.SIGKILL)
        return trace

    database = Database(url)
    sys.settrace(trace)
    seal_next(database, Path(folder))
    os._exit(0)
"""


@pytest.mark.parametrize("first_use", [True, False])
def test_a_kill_at_any_line_neither_forks_the_tree_nor_stops_the_seal(database, folder, first_use):
    command = [sys.executable, "-c", KILLED_AT_A_LINE]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as killer:
        for line in itertools.count():
            if first_use:
                tamper(database, "DELETE FROM checkpoints", "DELETE FROM origins")
                shutil.rmtree(folder, ignore_errors=True)
            else:
                seal(database, folder)
                decide(database, "case:1")
            print(database.url, folder, line, sep="\t", file=killer.stdin, flush=True)
            code = int(killer.stdout.readline())
            if not first_use:
                signed = (folder / "checkpoint.json").read_text().split('"')[3]
                decide(database, "case:1")
            seal(database, folder)
            if not first_use:
                assert rows(database, "SELECT FROM checkpoints WHERE note = %s", signed.replace("\\n", "\n"))
            assert rows(database, "SELECT FROM unsealed") == []
            assert checkpoint_of(database)
            if code != -signal.SIGKILL:
                break
    assert code == 0
    assert line > 50
    assert faults_in(database, folder) == []


def test_a_rewound_database_is_refused_until_a_new_origin_is_asked_for(database, folder):
    for _ in range(3):
        decide(database, "case:1")
        seal(database, folder)
    before, key = checkpoint_of(database), key_of(database)
    rewind(database, 2)
    tamper(database, "DELETE FROM decisions WHERE number = 3")
    decide(database, "case:1")
    with pytest.raises(Broken, match="rewound: it has 2 leaves"):
        seal_next(database, folder)
    assert restart(database, folder).origin != before.origin
    assert seal_next(database, folder) == 1
    assert key_of(database) == key
    assert faults_in(database, folder) == []
    assert any(before.origin in path.read_text() for path in folder.glob("retired-*"))


def test_the_last_batch_queued_again_with_other_content_is_refused(database, folder):
    write(database, "m", 1, 2)
    seal(database, folder)
    rewind(database, 0)
    tamper(
        database,
        "UPDATE events SET line = line || ' ' WHERE seq = 2",
        "INSERT INTO unsealed (id, match_no, first, last) OVERRIDING SYSTEM VALUE VALUES (1, 1, 1, 2)",
    )
    with pytest.raises(Broken, match="rewound"):
        seal_next(database, folder)


@pytest.mark.parametrize(
    "statements",
    [
        ["UPDATE leaves SET hashes = sha256(hashes)"],
        ["DELETE FROM leaves"],
        ["INSERT INTO leaves SELECT 1, match_no, 2, first, last, decisions, hashes || hashes FROM leaves"],
        ["UPDATE checkpoints SET note = replace(note, E'\\n1\\n', E'\\n2\\n')"],
        ["UPDATE origins SET public_key = 'another'"],
        ["DELETE FROM leaves", "DELETE FROM checkpoints", "DELETE FROM origins"],
    ],
)
def test_a_rewritten_tree_is_not_extended(database, folder, statements):
    write(database, "m", 1)
    seal(database, folder)
    tamper(database, *statements)
    write(database, "m", 2)
    with pytest.raises(Broken):
        seal_next(database, folder)
    assert rows(database, "SELECT first FROM unsealed") == [(2,)]


def test_a_folder_without_the_key_leaves_sealing_to_its_holder(database, new_database, folder, tmp_path):
    seal(database, folder)
    write(database, "m", 1)
    with pytest.raises(KeyElsewhere, match="none in"):
        seal_next(database, tmp_path / "empty")
    assert os.listdir(tmp_path / "empty") == []
    with new_database() as url, closing(Database(url)) as other:
        seal(other, tmp_path / "other")
    with pytest.raises(KeyElsewhere, match="not the key of this store"):
        seal_next(database, tmp_path / "other")
    assert seal_next(database, folder) == 1


def test_the_key_alone_is_not_enough_to_go_on(database, folder):
    seal(database, folder)
    (folder / "checkpoint.json").unlink()
    with pytest.raises(Broken, match="is missing"):
        seal_next(database, folder)


def test_a_stream_of_writes_is_gathered_until_it_pauses_or_grows_old(database):
    def ripe(oldest, newest):
        with database.transaction() as connection:
            query = "UPDATE unsealed SET queued_at = now() - make_interval(secs => %s) WHERE first = %s"
            connection.cursor().executemany(query, [(oldest, 1), (newest, 2)])
            return due_runs.is_ripe(connection)

    assert not ripe(9, 9)
    write(database, "m", 1)
    write(database, "m", 2)
    assert [ripe(1, 0), ripe(1, 0.5), ripe(2, 0)] == [False, True, True]


@pytest.fixture
def busy(monkeypatch):
    """Writes never pause."""
    monkeypatch.setitem(due_runs.FIGURES, "pause", 6000)


def wait(database, seconds):
    earlier = f"- interval '{seconds} s'"
    with database.connection() as connection:
        connection.execute(
            f"UPDATE unsealed SET queued_at = queued_at {earlier}, held_since = held_since {earlier}"
        )


def test_a_deal_in_play_waits_five_minutes_for_one_leaf_and_is_never_late(database, folder, busy):
    seal(database, folder)
    for first in range(1, 61, 4):
        write(database, "m", *range(first, first + 4))
        assert seal_next(database, folder, patient=True) == 0
        with database.connection() as connection:
            assert oldest_waits(connection)[1] < due_runs.HOLD_SECONDS
        wait(database, 20.1)
    assert faults_in(database, folder) == []
    write(database, "m", 61)
    assert seal_next(database, folder, patient=True)
    assert rows(database, LEAVES) == [(1, 1, 61)]
    assert faults_in(database, folder) == []


@pytest.mark.parametrize("cause", ["quiet", "gap", "scored", "evidence", "dispute"])
def test_held_moves_are_sealed_sooner_for_a_cause(database, folder, busy, cause):
    seal(database, folder)
    for seq in 1, 2, 3:
        wait(database, 16)
        write(database, "m", seq)
    assert seal_next(database, folder, patient=True) == 0
    assert rows(database, "SELECT first, last FROM unsealed") == [(1, 3)]
    if cause == "scored":
        decide(database, "match:m")
    elif cause == "evidence":
        with pytest.raises(Conflict):
            match_evidence(operator(database), "m")
    elif cause == "dispute":
        open_dispute(operator(database), Complaint("m", text="Why?"))
    else:
        wait(database, 31)
    if cause == "gap":
        write(database, "m", 5)
    seal_next(database, folder, patient=True)
    assert (1, 1, 3) in rows(database, LEAVES)


def test_while_writes_go_on_only_live_moves_with_no_decision_are_held_back(database, folder):
    seal(database, folder)
    for match, seqs in ("live", [1, 2]), ("scored", [1]), ("old", [1]), ("bulk", range(1, 60)):
        write(database, match, *seqs)
    decide(database, "match:scored")
    decide(database, "room:r")
    old = "(SELECT no FROM matches WHERE match = 'old')"
    with database.connection() as connection:
        connection.execute(f"UPDATE unsealed SET queued_at = now() - interval '31 s' WHERE match_no = {old}")
        [(live,)] = connection.execute("SELECT id FROM unsealed ORDER BY id LIMIT 1")
        every = due_runs.next_batch(connection, patient=False)
        with pytest.MonkeyPatch.context() as patch:
            patch.setitem(due_runs.FIGURES, "pause", 600)
            assert due_runs.next_batch(connection, patient=True) == tuple(id for id in every if id != live)
            patch.setitem(due_runs.FIGURES, "pause", -600)
            assert due_runs.next_batch(connection, patient=True) == every
