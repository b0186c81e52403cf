"""`--jobs` when something stops a command midway."""

import os
import signal
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from tests.events.samples import event, line, started
from tests.processes import PAIPU, environment, eventually
from tests.projections.replay.inference.halls import events_of, room_under
from tests.records import rows, written

pytestmark = pytest.mark.slow
RECORD = b"".join(
    line(fields) + b"\n"
    for match in map(str, range(4000))
    for fields in (started(match=match), event("noted", match=match, what="x" * 600))
)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.fixture
def midway():
    """A verify with two children that waits for the rest of its input, and the children's ids."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*PAIPU, "verify", "--json", "--jobs", "2", "-"]
    with subprocess.Popen(command, env=environment(), start_new_session=True, **pipes) as process:
        process.stdin.write(RECORD)
        process.stdin.flush()
        listed = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        eventually(lambda: len(listed.read_text().split()) == 2)
        children = list(map(int, listed.read_text().split()))
        yield process, children
        process.kill()
    eventually(lambda: not any(map(is_running, children)), 10)


def test_ctrl_c_ends_them_all_in_silence(midway):
    process, _ = midway
    os.killpg(process.pid, signal.SIGINT)
    assert (*process.communicate(timeout=30), process.returncode) == (b"", b"", 130)


def test_children_end_with_a_killed_parent(midway):
    process, _ = midway
    process.kill()
    assert process.communicate(timeout=30) == (b"", b"")


def test_a_killed_child_is_an_error_with_no_report(midway):
    process, children = midway
    os.kill(children[1], signal.SIGKILL)
    out, error = process.communicate(timeout=30)
    assert (process.returncode, out) == (2, b"")
    assert error.startswith(b"Error: one of the command's processes was ended by signal 9")


def test_a_closed_pipe_ends_them_all_in_silence(midway):
    process, _ = midway
    process.stdin.close()
    assert process.stdout.readline().startswith(b'{"match":"0"')
    process.stdout.close()
    assert (process.wait(30), process.stderr.read()) == (141, b"")


def test_infer_gives_its_rooms_in_the_same_order_from_several_processes(paipu, tmp_path):
    rooms = [
        room_under("wuhan", {"stake": stake}, count=6 - stake, room=str(stake), deals=1)
        for stake in (2, 3, 5)
    ]
    hall = written(tmp_path / "a", events_of(events_of(rooms)))
    one, three = (paipu("infer", hall, "--jobs", jobs) for jobs in ("1", "3"))
    assert "stake=3" in one.stdout
    assert (three.returncode, three.stdout, three.stderr) == (one.returncode, one.stdout, one.stderr)


def test_ctrl_c_ends_an_import_that_waits_for_a_lock(database, tmp_path):
    record = written(tmp_path / "a", [started(match="m")])
    command = [*PAIPU, "import", record, "--no-wait"]
    env = environment({"PAIPU_DATABASE_URL": database.url, "PAIPU_DATA": tmp_path / "data"})
    waiting = "SELECT pid FROM pg_locks WHERE NOT granted AND relation = 'matches'::regclass"
    with database.transaction() as connection:
        connection.execute("LOCK matches IN SHARE MODE")
        process = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        eventually(lambda: rows(database, waiting))
        process.send_signal(signal.SIGINT)
        assert (*process.communicate(timeout=60), process.returncode) == (b"", b"", 130)
    assert rows(database, "SELECT match FROM matches") == []


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("name", ["import", "infer"])
def test_a_temporary_folder_with_no_room_is_named(database, tmp_path, name, jobs):
    done = subprocess.run(
        ["sh", "-c", 'ulimit -f 100 && exec "$@"', "sh", *PAIPU, name, "-", "--jobs", jobs],
        input=RECORD * 2,
        env=environment({"PAIPU_DATABASE_URL": database.url, "PAIPU_DATA": tmp_path, "TMPDIR": tmp_path}),
        capture_output=True,
    )
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.decode() == (
        f"Error: {tmp_path}: a temporary file can't be written (File too large): "
        "make room for it, or set TMPDIR to another folder\n"
    )
    assert rows(database, "SELECT match FROM matches") == []


@pytest.mark.skipif(not os.access("/dev/shm", os.W_OK), reason="there is no /dev/shm")
def test_more_files_than_may_be_open_are_read_from_dev_shm():
    with TemporaryDirectory(dir="/dev/shm") as folder:
        files = [written(Path(folder, str(match)), [started(match=str(match))]) for match in range(80)]
        command = ["sh", "-c", 'ulimit -n 64 && exec "$@"', "sh", *PAIPU, "verify", "--jobs", "2", *files]
        done = subprocess.run(command, env=environment(), capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("80 matches: 80 clean, 0 faulty, 0 incomplete; 0 findings\n", "")
