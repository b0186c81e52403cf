"""Running the real `paipu` command, and waiting for what its processes do."""

import os
import subprocess
import sys
import time

PAIPU = [sys.executable, "-m", "service"]


def environment(extra=None):
    """This process's environment, which conftest has cleared of paipu's settings, with some added."""
    return os.environ | {name: str(value) for name, value in (extra or {}).items()}


def run_paipu(*args, input=None, env=None, cwd=None, text=True, timeout=300):
    """A finished `paipu ARGS`. `input` is text or bytes; with `text=False` the output stays bytes."""
    given = input.encode() if isinstance(input, str) else input or b""
    done = subprocess.run(
        [*PAIPU, *map(str, args)],
        input=given,
        env=environment(env),
        cwd=cwd,
        capture_output=True,
        timeout=timeout,
    )
    if text:
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def eventually(condition, seconds=120):
    """The condition's first true value. The limit only ends a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"{condition.__name__} was still {value!r} after {seconds} s"
        time.sleep(0.05)
    return value
