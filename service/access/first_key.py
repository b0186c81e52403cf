"""The first operator key: PAIPU_ADMIN_KEY if it is set, else one kept in the data folder."""

import logging
import os
from pathlib import Path
from tempfile import NamedTemporaryFile

from events.store.database import Database
from events.store.decisions import lock_stream
from service.access.keys import STREAM, adopt_first_key, new_secret
from service.runtime.settings import ADMIN_KEY, admin_key

KEY_FILE = "operator.key"
SHORTEST_SAFE = 20

log = logging.getLogger(__name__)


def install(database: Database, data_folder: Path) -> str:
    """Put the first key in force, and give it. Processes that start at once take turns."""
    chosen = _chosen_key()
    with database.transaction() as connection:
        lock_stream(connection, STREAM)
        if chosen:
            if not adopt_first_key(connection, chosen.encode(), ADMIN_KEY, chosen=True):
                log.warning("%s was revoked, and stays so: set it to a new key", ADMIN_KEY)
            return chosen
        file = data_folder / KEY_FILE
        secret = _kept_key(file)
        if not (secret and adopt_first_key(connection, secret.encode(), KEY_FILE, chosen=False)):
            secret = new_secret()
            # Before the commit: the next start adopts a file that the database never heard of.
            _keep(file, secret)
            adopt_first_key(connection, secret.encode(), KEY_FILE, chosen=False)
        return secret


def _chosen_key() -> str | None:
    secret = admin_key()
    if secret and len(secret) < SHORTEST_SAFE:
        log.warning("%s is short enough to guess: use %d random characters or more", ADMIN_KEY, SHORTEST_SAFE)
    return secret


def _kept_key(file: Path) -> str | None:
    try:
        secret = file.read_text("latin-1").strip()
    except FileNotFoundError:
        return None
    if file.stat().st_mode & 0o077:
        file.chmod(0o600)
    return secret if _fits_a_header(secret) else None


def _keep(file: Path, secret: str) -> None:
    # A temporary file is its owner's alone from the start.
    with NamedTemporaryFile("w", dir=file.parent, prefix=f".{KEY_FILE}.", delete=False) as draft:
        draft.write(f"{secret}\n")
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, file)


def _fits_a_header(secret: str) -> bool:
    return bool(secret) and secret.isascii() and secret.isprintable()
