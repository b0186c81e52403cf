"""The user that the embedded servers run as: paipu's own, unless that is root."""

import os
import pwd
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

from events.refusals import Unavailable
from service.runtime import settings

USERS_FOR_ROOT = ("paipu", "postgres", "nobody")


@dataclass(frozen=True)
class Account:
    uid: int
    gid: int

    @classmethod
    def for_cluster(cls, cluster: Path | None = None) -> Self:
        if os.geteuid() != 0:
            return cls(os.geteuid(), os.getegid())
        if cluster and cluster.exists() and (status := cluster.stat()).st_uid != 0:
            return cls(status.st_uid, status.st_gid)
        for name in USERS_FOR_ROOT:
            with suppress(KeyError):
                user = pwd.getpwnam(name)
                return cls(user.pw_uid, user.pw_gid)
        raise Unavailable("PostgreSQL won't run as root. Add a user for it: useradd --system paipu")

    def process_options(self) -> dict[str, Any]:
        """What `subprocess` needs to start a server."""
        options: dict[str, Any] = {"cwd": "/", "env": settings.for_servers()}
        if self.uid != os.geteuid():
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def run(
        self, command: Sequence[str | Path], *, given: str = "", fds: Sequence[int] = ()
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            input=given,
            capture_output=True,
            errors="replace",
            pass_fds=fds,
            **self.process_options(),
        )

    def own(self, folder: Path) -> None:
        """Hand over a folder that root made, copied or unpacked."""
        if os.geteuid() == 0 and folder.stat().st_uid != self.uid:
            # The top goes last, so that a run that was cut short is done again.
            for path in [*folder.rglob("*"), folder]:
                os.chown(path, self.uid, self.gid, follow_symlinks=False)
        folder.chmod(0o700)

    @contextmanager
    def way_to(self, folder: Path) -> Iterator[tuple[str, tuple[int, ...]]]:
        """A path by which a server reaches its folder, and the descriptors that it must inherit for that.

        Under a folder that is closed to it, such as root's home, the server is handed its own folder open.
        That changes no permissions and, unlike a bind mount, works in an unprivileged container.
        """
        if self._enters(str(folder)):
            yield str(folder), ()
            return
        fd = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            if not self._enters(f"/proc/self/fd/{fd}", fd):
                closed = next(
                    path for path in [*reversed(folder.parents), folder] if not self._enters(str(path))
                )
                raise Unavailable(
                    f"PostgreSQL runs as user {self.uid}, who can't enter {closed}. Choose another --data."
                )
            yield f"/proc/self/fd/{fd}", (fd,)
        finally:
            os.close(fd)

    def _enters(self, path: str, *fds: int) -> bool:
        return self.run(["/bin/sh", "-c", 'test -x "$0"', path], fds=fds).returncode == 0
