"""How a running `paipu serve` claims its data folder, and tells other commands where its servers are."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass

from events.refusals import Conflict
from service.runtime.embedded.folder import DataFolder
from service.runtime.embedded.locks import Lock, is_held

# A command that only looks at the lock holds it for an instant, and a killed `serve` takes a moment to die.
SECONDS_TO_CLAIM = 1.0


@dataclass(frozen=True)
class Presence:
    url: str
    database_url: str
    broker_url: str
    own_database: bool


@contextmanager
def claimed(folder: DataFolder) -> Iterator[None]:
    with Lock(folder.run / "serve.lock") as lock:
        deadline = time.monotonic() + SECONDS_TO_CLAIM
        while not lock.take():
            if time.monotonic() > deadline:
                other = find(folder)
                where = f" at {other.url}" if other else ""
                raise Conflict(
                    f"paipu is already serving {folder.path}{where}. Stop it, or choose another --data."
                )
            time.sleep(0.02)
        (folder.run / "serve.json").unlink(missing_ok=True)
        folder.write_run_file("serve.pid", f"{os.getpid()}\n")
        try:
            yield
        finally:
            for name in ("serve.json", "serve.pid"):
                (folder.run / name).unlink(missing_ok=True)


def announce(folder: DataFolder, presence: Presence) -> None:
    folder.write_run_file("serve.json", json.dumps(asdict(presence)))


def find(folder: DataFolder) -> Presence | None:
    """The `serve` that runs on this folder now, if any."""
    try:
        if is_held(folder.run / "serve.lock"):
            return Presence(**json.loads((folder.run / "serve.json").read_bytes()))
    except (FileNotFoundError, PermissionError):
        pass
    return None
