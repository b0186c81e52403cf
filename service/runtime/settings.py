"""The settings that come from the environment, and where paipu keeps its files."""

import os
from pathlib import Path
from urllib.parse import urlsplit

from events.refusals import Invalid

LOG_LEVELS = ("debug", "info", "warning", "error")
# How long requests and tasks under way get to finish when paipu is told to stop.
SECONDS_TO_FINISH = 20


def home() -> Path:
    """Where fetched programs and the default data folders are kept."""
    if chosen := os.environ.get("PAIPU_HOME"):
        return Path(chosen).expanduser().resolve()
    # PostgreSQL won't run as root, and the user that it runs as can't see into root's home.
    if os.geteuid() == 0:
        return Path("/var/lib/paipu")
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share").resolve() / "paipu"


def data_folder(data: Path | None) -> Path:
    """The folder that `--data` names, else the default one. It may not exist yet."""
    return Path(data or os.environ.get("PAIPU_DATA") or home() / "data").expanduser().resolve()


def outside_database_url() -> str | None:
    url = os.environ.get("PAIPU_DATABASE_URL")
    if not url:
        return None
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    try:
        conninfo_to_dict(url)
    except (ProgrammingError, UnicodeError):
        # The driver's own message would repeat the password.
        raise Invalid("PAIPU_DATABASE_URL must look like postgresql://USER:PASSWORD@HOST/DATABASE") from None
    return url


def outside_broker_url() -> str | None:
    url = os.environ.get("PAIPU_BROKER_URL")
    if not url:
        return None
    scheme, _, place = url.partition("://")
    # Redis's own clients spell a socket one way and Celery another.
    scheme = {"unix": "redis+socket", "valkey": "redis", "valkeys": "rediss"}.get(scheme, scheme)
    if scheme not in ("redis", "rediss", "redis+socket") or not place or not _has_valid_port(url):
        raise Invalid("PAIPU_BROKER_URL must look like redis://HOST:6379/0, rediss://... or unix:///PATH")
    return f"{scheme}://{place}"


def _has_valid_port(url: str) -> bool:
    try:
        return urlsplit(url).port != 0
    except ValueError:
        return False


def conda_channel() -> str:
    return os.environ.get("PAIPU_CONDA_CHANNEL") or "conda-forge"


def proxy_hops() -> int:
    """How many proxies stand before the API. With none, no X-Forwarded header is believed."""
    hops = os.environ.get("PAIPU_PROXY_HOPS") or "0"
    if len(hops) != 1 or hops not in "0123456789":
        raise Invalid(f"PAIPU_PROXY_HOPS must be a number from 0 to 9, not {hops!r}")
    return int(hops)


def log_level() -> str:
    level = os.environ.get("PAIPU_LOG_LEVEL") or "info"
    if level.lower() not in LOG_LEVELS:
        raise Invalid(f"PAIPU_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {level!r}")
    return level.upper()


def default_processes() -> int:
    """One for each core, within what a default PostgreSQL has connections for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 4)
