"""A long-running child process that is restarted when it dies, and leaves no orphan in the way."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from events.refusals import Unavailable
from service.runtime.embedded.folder import DataFolder, last_lines, rotate
from service.runtime.embedded.locks import Lock, is_held

log = logging.getLogger(__name__)

PR_SET_PDEATHSIG = 1
SECONDS_TO_COUNT_AS_STARTED = 15
FAILED_STARTS = 3
LONGEST_PAUSE = 5.0
SECONDS_FOR_ORPHANS = 2


@dataclass
class Child:
    """Its pid is in run/NAME.pid, and it and all its descendants hold the lock run/NAME.alive."""

    name: str
    folder: DataFolder
    command: Sequence[str | Path]
    log: Path | None
    options: dict[str, Any] = field(default_factory=dict)
    fds: Sequence[int] = ()
    stop_signal: Callable[[], signal.Signals] = lambda: signal.SIGTERM
    orphan_signal: signal.Signals = signal.SIGKILL
    before_start: Callable[[], None] = lambda: None
    # Called with its id while it runs.
    watch: Callable[[int], None] = lambda _: None

    _process: subprocess.Popen[bytes] | None = field(default=None, init=False)
    _started: float = field(default=0.0, init=False)
    _start_after: float = field(default=0.0, init=False)
    _failures: int = field(default=0, init=False)

    def keep_running(self) -> None:
        """Call it often, and from one lasting thread: Linux signals the child when that thread ends."""
        now = time.monotonic()
        if self.log:
            rotate(self.log)
        if self._process and (code := self._process.poll()) is not None:
            log.warning("%s ended with %d and will be restarted", self.name, code)
            self._process = None
            failed = code >= 0 and now - self._started < SECONDS_TO_COUNT_AS_STARTED
            self._failures = self._failures + 1 if failed else 0
            self._start_after = now + min(0.1 * self._failures**2, LONGEST_PAUSE)
        if self._process is None and now >= self._start_after:
            self._start()
        elif self._process:
            self.watch(self._process.pid)

    def failure(self) -> str | None:
        """Why it can't start, once it has failed to several times running."""
        if self._failures < FAILED_STARTS:
            return None
        told = f" The end of {self.log}:\n{last_lines(self.log)}" if self.log else ""
        return f"The {self.name} process won't start.{told}"

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.send_signal(self.stop_signal())
            # A frozen process hears nothing until it runs again.
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGCONT)

    def finish(self, deadline: float) -> None:
        """Wait for it to stop, and kill whatever is left at the deadline."""
        if self._process:
            try:
                self._process.wait(max(0, deadline - time.monotonic()))
            except subprocess.TimeoutExpired:
                log.warning("%s did not stop in time and is killed", self.name)
                self._process.kill()
                self._process.wait()
            self._process = None
        clear_orphans(self.folder, self.name, self.orphan_signal)

    def _start(self) -> None:
        clear_orphans(self.folder, self.name, self.orphan_signal)
        self.before_start()
        with (
            Lock(self.folder.run / f"{self.name}.alive") as alive,
            self.log.open("ab") if self.log else nullcontext() as output,
        ):
            alive.take(wait=True)
            self._process = subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[alive.fd, *self.fds],
                # Ctrl-C reaches paipu alone, which then stops its children in order.
                start_new_session=True,
                preexec_fn=_on_parent_death(self.orphan_signal),
                **self.options,
            )
        self._started = time.monotonic()
        self.folder.write_run_file(f"{self.name}.pid", f"{self._process.pid}\n")


def clear_orphans(folder: DataFolder, name: str, first_signal: signal.Signals = signal.SIGKILL) -> None:
    """End what is left of an earlier child. Its lock, not a pid that may be another's now, says if any is."""
    alive, pid_file = folder.run / f"{name}.alive", folder.run / f"{name}.pid"
    if is_held(alive):
        with suppress(OSError, ValueError):
            os.killpg(int(pid_file.read_text()), first_signal)
        if not _is_freed(alive, SECONDS_FOR_ORPHANS):
            _kill_holders(alive)
            if not _is_freed(alive, 30):
                raise Unavailable(f"An earlier {name} process still holds {alive}, and can't be ended.")
    pid_file.unlink(missing_ok=True)


def _is_freed(lock: Path, seconds: float) -> bool:
    deadline = time.monotonic() + seconds
    while is_held(lock):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True


def _kill_holders(lock: Path) -> None:
    """PostgreSQL's backends leave its process group, and a busy one doesn't notice that it is an orphan."""
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.pid != os.getpid() and any(file.path == str(lock) for file in process.open_files()):
                process.kill()


def _on_parent_death(sent: signal.Signals) -> Callable[[], object] | None:
    if sys.platform != "linux":
        return None
    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(PR_SET_PDEATHSIG, int(sent))
