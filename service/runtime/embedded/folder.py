"""The layout of a data folder."""

import os
import shutil
from dataclasses import dataclass
from pathlib import Path

LOG_BYTES = 64 << 20


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def cluster(self) -> Path:
        return self.path / "postgres"

    @property
    def seal(self) -> Path:
        return self.path / "seal"

    @property
    def run(self) -> Path:
        return self.path / "run"

    def log(self, name: str) -> Path:
        return self.path / "logs" / f"{name}.log"

    def create(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # Under root, PostgreSQL's user must pass through; everything inside guards itself.
        self.path.mkdir(mode=0o711 if os.geteuid() == 0 else 0o700, exist_ok=True)
        self.run.mkdir(mode=0o700, exist_ok=True)
        (self.path / "logs").mkdir(mode=0o700, exist_ok=True)

    def write_run_file(self, name: str, text: str) -> None:
        """Readers see the old text or the new, never part of one."""
        draft = self.run / f"{name}.{os.getpid()}"
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8", errors="backslashreplace")
        draft.replace(self.run / name)


def rotate(log: Path) -> None:
    """Move a full log's lines to NAME.1. The file itself stays, as its writers have it open."""
    try:
        if log.stat().st_size > LOG_BYTES:
            shutil.copyfile(log, f"{log}.1")
            os.truncate(log, 0)
    except OSError:
        # A full disk or a deleted log is no reason to stop a server.
        return


def last_lines(log: Path, count: int = 8) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 8192))
        return "\n".join(file.read().decode(errors="replace").splitlines()[-count:])
