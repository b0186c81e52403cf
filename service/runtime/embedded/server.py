"""What the embedded PostgreSQL and the embedded broker have in common."""

import hashlib
import os
import stat
from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from pathlib import Path
from typing import ClassVar

from events.refusals import Unavailable
from service.runtime.embedded.account import Account
from service.runtime.embedded.child import Child
from service.runtime.embedded.folder import DataFolder


class Server(ABC):
    name: ClassVar[str]

    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.account = Account.for_cluster(folder.cluster)
        # A socket's path has at most 107 bytes, which a data folder or TMPDIR may exceed.
        # Every command works out the same place, and it lasts across restarts.
        identity = hashlib.sha256(b"%d %s" % (folder.run.stat().st_ino, bytes(folder.path))).hexdigest()
        self.sockets = Path("/tmp", f"paipu-{identity[:16]}-{self.name}")
        self.users_lock = folder.run / f"{self.name}.users"
        self.keeper_lock = folder.run / f"{self.name}.keeper"
        self.failure_file = folder.run / f"{self.name}.failure"

    @property
    @abstractmethod
    def url(self) -> str: ...

    @abstractmethod
    def program(self) -> Path:
        """The program to run, fetched if need be."""

    @abstractmethod
    def prepared(self, program: Path, keeper_fd: int) -> AbstractContextManager[Child]:
        """The server's process, ready to be started."""

    @abstractmethod
    def answers(self) -> bool: ...

    def has_private_sockets(self) -> bool:
        """The folder's mode is all that guards the server, and anyone can make a folder in /tmp."""
        try:
            status = self.sockets.lstat()
        except FileNotFoundError:
            return False
        private = stat.S_ISDIR(status.st_mode) and not status.st_mode & 0o077
        return private and status.st_uid in (self.account.uid, os.geteuid())

    def make_sockets_folder(self) -> None:
        self.sockets.mkdir(mode=0o700, exist_ok=True)
        if not self.has_private_sockets():
            raise Unavailable(f"{self.sockets} is not paipu's own private folder. Remove it and start again.")
        for stale in self.sockets.iterdir():
            stale.unlink()
        self.account.own(self.sockets)
