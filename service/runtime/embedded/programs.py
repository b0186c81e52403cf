"""Finding PostgreSQL and Redis or Valkey: the machine's own, else conda-forge's, fetched once."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from events.refusals import Unavailable
from service.runtime import settings
from service.runtime.embedded.account import Account
from service.runtime.embedded.locks import Lock

OLDEST_POSTGRES = 15
NEWEST_POSTGRES_FETCHED = 18
OLDEST_REDIS = 6
# Debian, Red Hat and Homebrew keep the server off PATH.
POSTGRES_FOLDERS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
)
FETCHED_MARK = "fetched"


def postgres(account: Account, major: int | None = None) -> Path:
    """The `postgres` program of that major version, or the newest. Its tools are beside it."""
    machine = _by_major(_machine_postgres(), account)
    if major is None and (newest := max(machine, default=0)) >= OLDEST_POSTGRES:
        return machine[newest]
    if major in machine:
        return machine[major]
    fetched = _by_major(_fetched("postgresql*", "postgres"), account)
    if major is None:
        return _newest_postgres(fetched, account)
    if major in fetched:
        return fetched[major]
    return fetch(f"PostgreSQL {major}", f"postgresql={major}", f"postgresql-{major}", "postgres", account)


def _newest_postgres(fetched: dict[int, Path], account: Account) -> Path:
    """Not one that was fetched for an older folder: a new folder is how a store changes version."""
    newest = max(fetched, default=0)
    if newest >= NEWEST_POSTGRES_FETCHED:
        return fetched[newest]
    spec = f"postgresql>={OLDEST_POSTGRES},<{NEWEST_POSTGRES_FETCHED + 1}"
    try:
        return fetch("PostgreSQL", spec, f"postgresql-up-to-{NEWEST_POSTGRES_FETCHED}", "postgres", account)
    except Unavailable as error:
        if newest < OLDEST_POSTGRES:
            raise
        cause = error.message.partition("\n")[0]
        print(f"{cause}\nUsing PostgreSQL {newest}, which was fetched before.", file=sys.stderr)
        return fetched[newest]


def _by_major(programs: Iterator[Path], account: Account) -> dict[int, Path]:
    return {_major(program, account): program for program in programs if program.with_name("initdb").exists()}


def broker(account: Account) -> Path:
    for program in [
        *_on_path("valkey-server"),
        *_on_path("redis-server"),
        *_fetched("valkey", "valkey-server"),
    ]:
        if _major(program, account) >= OLDEST_REDIS:
            return program
    return fetch("Valkey", "valkey-server", "valkey", "valkey-server", account)


def fetch(title: str, spec: str, folder: str, name: str, account: Account) -> Path:
    """Install a conda package under paipu's home, and give the path of its program `name`."""
    prefix = settings.home() / "programs" / folder
    program = prefix / "bin" / name
    for parent in (settings.home(), prefix.parent):
        if not parent.exists():
            parent.mkdir(parents=True, exist_ok=True)
            parent.chmod(0o755)
    with Lock(prefix.parent / f"{folder}.lock") as lock:
        lock.take(wait=True)
        if (prefix / FETCHED_MARK).exists() and _major(program, account):
            return program
        channel = settings.conda_channel()
        print(f"Fetching {title} into {prefix}. This happens once.", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
        # The installer may crash after finishing, so it runs apart and is judged by its work.
        installer = subprocess.run(
            [sys.executable, "-P", Path(__file__).with_name("conda.py"), channel, spec, prefix, FETCHED_MARK],
            capture_output=True,
            errors="replace",
            umask=0o022,
            pass_fds=[lock.fd],
        )
        if not (prefix / FETCHED_MARK).exists():
            cause = installer.stderr.strip() or f"the installer ended with {installer.returncode}"
            raise Unavailable(
                f"Couldn't fetch {title}: {cause}\nInstall it with the system's package manager,"
                " name a mirror in PAIPU_CONDA_CHANNEL,"
                " or name running servers in PAIPU_DATABASE_URL and PAIPU_BROKER_URL."
            )
        if not _major(program, account):
            raise Unavailable(
                f"User {account.uid} can't run {program}. Set PAIPU_HOME to a folder open to it."
            )
        return program


def _machine_postgres() -> Iterator[Path]:
    for pattern in POSTGRES_FOLDERS:
        yield from Path("/").glob(f"{pattern}/postgres")
    yield from _on_path("postgres")


def _on_path(name: str) -> list[Path]:
    found = shutil.which(name)
    if found is None:
        return []
    # initdb is beside the real `postgres`, but Debian's redis-server is a link that acts by its name.
    return [Path(os.path.realpath(found) if name == "postgres" else os.path.abspath(found))]


def _fetched(folders: str, name: str) -> Iterator[Path]:
    for mark in settings.home().glob(f"programs/{folders}/{FETCHED_MARK}"):
        yield mark.parent / "bin" / name


def _major(program: Path, account: Account) -> int:
    """The program's major version, or 0 if this account can't run it."""
    try:
        answer = account.run([program, "--version"])
    except OSError:
        return 0
    version = re.search(r"(?:\) |v=)(\d+)", answer.stdout)
    return int(version[1]) if version else 0
