"""Forked children that share one command's work, and never outlive it."""

import fcntl
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from select import select
from typing import IO, Any, NoReturn, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
# Given a child's number and what its parent sends, it gives what the parent receives.
Work = Callable[[int, Iterator[Any]], Iterable[Any]]

# The most that Linux allows by default. A child then has work in hand while its parent waits for a core.
_PIPE_BYTES = 1 << 20
_VALUE, _END, _RAISED = range(3)


class Child:
    """The parent's side of a child. Iterating gives what its work yields, and raises what that raises."""

    def __init__(self, pid: int, inbox: IO[bytes], outbox: IO[bytes]) -> None:
        self._pid: int | None = pid
        self._inbox, self._outbox = inbox, outbox

    def send(self, value: Any) -> None:
        self._put(_VALUE, value)

    def send_end(self) -> None:
        self._put(_END, None)

    def __iter__(self) -> Iterator[Any]:
        return self

    def __next__(self) -> Any:
        try:
            kind, value = _read(self._outbox)
        except EOFError:
            raise self._death() from None
        if kind == _RAISED:
            raise value
        if kind == _END:
            raise StopIteration
        return value

    def fileno(self) -> int:
        return self._outbox.fileno()

    def close_pipes(self) -> None:
        self._inbox.close()
        self._outbox.close()

    def stop(self) -> int:
        """End it, if it still runs. Gives its exit code, or the signal that ended it, negated."""
        pid, self._pid = self._pid, None
        if pid is None:
            return 0
        # Where SIGCHLD is ignored, the system has forgotten a child as soon as it ends.
        with suppress(ProcessLookupError, ChildProcessError):
            os.kill(pid, signal.SIGKILL)
            return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        return 0

    def _put(self, kind: int, value: Any) -> None:
        try:
            _write(self._inbox, kind, value)
        except BrokenPipeError:
            deque(self, maxlen=0)
            raise self._death() from None

    def _death(self) -> ChildProcessError:
        code = self.stop()
        how = f"was ended by signal {-code}" if code < 0 else "stopped early"
        return ChildProcessError(
            f"one of the command's processes {how}, so its work is not complete: "
            "if memory ran out, try fewer --jobs"
        )


@contextmanager
def forked(count: int, work: Work) -> Iterator[list[Child]]:
    """Children that each run `work`, with all that the parent has in memory. What they exchange is pickled.

    Where the system refuses more processes there are fewer, or none.
    """
    children: list[Child] = []
    # Nothing is written to it. It closes when the parent ends, however that happens.
    lifeline, held = os.pipe()
    try:
        # Ctrl-C is the parent's to handle. The children keep it blocked.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            with suppress(OSError):
                while len(children) < count:
                    children.append(_fork(work, children, lifeline, held))
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        yield children
    finally:
        os.close(held)
        os.close(lifeline)
        for child in children:
            child.stop()
            child.close_pipes()


@contextmanager
def mapped(
    function: Callable[[Item], Result], items: Sequence[Item], jobs: int
) -> Iterator[Iterator[Result]]:
    """`map`, in order, with each item going to whichever of `jobs` children is free."""

    def work(_: int, places: Iterator[int]) -> Iterator[Result]:
        return (function(items[place]) for place in places)

    count = min(jobs, len(items))
    with forked(count if count > 1 else 0, work) as children:
        yield _in_order(children, len(items)) if children else map(function, items)


def _in_order(children: list[Child], count: int) -> Iterator[Any]:
    waiting, done = iter(range(count)), {}
    busy = dict(zip(children, waiting, strict=False))
    for child, place in busy.items():
        child.send(place)
    for due in range(count):
        while due not in done:
            for child in select(list(busy), [], [])[0]:
                done[busy.pop(child)] = next(child)
                if (following := next(waiting, None)) is not None:
                    busy[child] = following
                    child.send(following)
        yield done.pop(due)


def _fork(work: Work, elders: list[Child], lifeline: int, held: int) -> Child:
    (inbox, to_inbox), (from_outbox, outbox) = _pipe(), _pipe()
    with inbox, outbox:
        pid = os.fork()
        child = Child(pid, to_inbox, from_outbox)
        if pid:
            return child
        # The parent's buffers and exit handlers are not the child's to run.
        try:
            os.close(held)
            for each in (*elders, child):
                each.close_pipes()
            threading.Thread(target=_end_with_parent, args=(lifeline,), daemon=True).start()
            _serve(work, len(elders), inbox, outbox)
        finally:
            os._exit(0)


def _end_with_parent(lifeline: int) -> NoReturn:
    os.read(lifeline, 1)
    os._exit(0)


def _serve(work: Work, number: int, inbox: IO[bytes], outbox: IO[bytes]) -> None:
    def received() -> Iterator[Any]:
        while (message := _read(inbox))[0] == _VALUE:
            yield message[1]

    try:
        for value in work(number, received()):
            _write(outbox, _VALUE, value)
    except Exception as error:
        # A parent that is still sending learns of this from the closed pipe.
        inbox.close()
        _write(outbox, _RAISED, _portable(error))
    else:
        _write(outbox, _END, None)


def _portable(error: Exception) -> "Exception | _Rebuilt":
    """The error as it can be pickled, with the child's traceback as a note."""
    import traceback

    trace = "".join(traceback.format_exception(error))
    error.add_note(f"In a child process:\n{trace}")
    for form in (_Rebuilt(error), error):
        with suppress(Exception):
            pickle.loads(pickle.dumps(form))
            return form
    return RuntimeError(trace)


class _Rebuilt:
    """Pickles an error by its attributes: pickle would call its constructor with `args`, which few take."""

    def __init__(self, error: Exception) -> None:
        self._error = error

    def __reduce__(self) -> Any:
        error = self._error
        if isinstance(error, OSError):
            return error.__reduce__()
        return _rebuild, (type(error), error.args, vars(error))


def _rebuild(kind: type[Exception], args: tuple[Any, ...], attributes: dict[str, Any]) -> Exception:
    error = kind.__new__(kind, *args)
    vars(error).update(attributes)
    return error


def _pipe() -> tuple[IO[bytes], IO[bytes]]:
    out, into = os.pipe()
    with suppress(AttributeError, OSError):
        fcntl.fcntl(into, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
    return open(out, "rb"), open(into, "wb", buffering=0)


def _write(pipe: IO[bytes], kind: int, value: Any) -> None:
    rest = memoryview(pickle.dumps((kind, value), pickle.HIGHEST_PROTOCOL))
    while rest:
        rest = rest[pipe.write(rest) :]


def _read(pipe: IO[bytes]) -> tuple[int, Any]:
    """Raises EOFError if the other end is gone. These are bytes that `_write` made, never input."""
    try:
        message: tuple[int, Any] = pickle.load(pipe)
    except pickle.UnpicklingError:
        raise EOFError from None
    return message
