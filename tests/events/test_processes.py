import os
import signal
import time

import pytest

from events.model.malformed import Malformed, Problem
from events.processes import forked, mapped
from events.refusals import Conflict


def is_gone(pid):
    return not os.path.exists(f"/proc/{pid}")


def test_results_come_in_order_from_children_that_are_gone_afterwards():
    def square(number):
        time.sleep(0.05 if number == 0 else 0)
        return number * number, os.getpid()

    with mapped(square, range(20), 3) as results:
        squares, pids = zip(*results, strict=True)
    assert squares == tuple(number * number for number in range(20))
    assert len(set(pids)) == 3
    assert all(map(is_gone, pids))


@pytest.mark.parametrize(("items", "jobs"), [([1, 2], 1), ([1], 4)])
def test_one_job_or_one_item_starts_no_process(items, jobs):
    with mapped(lambda item: os.getpid(), items, jobs) as pids:
        assert set(pids) == {os.getpid()}


def test_the_work_is_done_though_the_system_gives_no_process(monkeypatch):
    def refuse():
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", refuse)
    with mapped(abs, [-1, -2], 2) as results:
        assert list(results) == [1, 2]


@pytest.mark.parametrize(
    "error",
    [Conflict("taken", seq=3), Malformed([Problem("bad", "a.csv", 7)]), OSError(28, "full", "/spool")],
    ids=type,
)
def test_an_error_in_a_child_is_raised_whole_in_its_parent(error):
    def fail(item):
        raise error

    with pytest.raises(type(error)) as raised, mapped(fail, [1, 2], 2) as results:
        list(results)
    assert str(raised.value) == str(error)
    assert vars(error).items() <= vars(raised.value).items()


def test_a_killed_child_is_an_error_to_whoever_reads_from_it_or_writes_to_it():
    def die(*_):
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(ChildProcessError, match="signal 9"), mapped(die, [1, 2], 2) as results:
        list(results)
    with pytest.raises(ChildProcessError, match="signal 9"), forked(1, die) as (child,):
        child.send(bytes(4 << 20))
