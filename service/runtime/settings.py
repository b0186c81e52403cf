"""Every setting that comes from the environment. No other module reads it."""

import base64
import os
import re
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import unquote, urlsplit

from events.refusals import Invalid
from events.store.archive.settings import ArchiveSettings, BucketPath
from events.store.deadlines import SILENCE_SECONDS
from service.runtime.broker_address import for_celery

if TYPE_CHECKING:
    from workers.jobs.job import Webhook

LOG_LEVELS = ("debug", "info", "warning", "error")
# How long requests and tasks under way get to finish when paipu is told to stop.
SECONDS_TO_FINISH = 20
DEFAULT_RATE = 10_000
ADMIN_KEY = "PAIPU_ADMIN_KEY"
# The least that Standard Webhooks allows.
WEBHOOK_KEY_BYTES = 24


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
    return Path(data or named_data_folder() or home() / "data").expanduser().resolve()


def named_data_folder() -> str | None:
    return os.environ.get("PAIPU_DATA") or None


def host() -> str:
    return os.environ.get("PAIPU_HOST") or "127.0.0.1"


def port() -> int:
    return _number("PAIPU_PORT", 8000, 0, 65535)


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
    return for_celery(url) if url else None


def admin_key() -> str | None:
    if not (given := os.environ.get(ADMIN_KEY)):
        return None
    secret = given.strip()
    if not (secret and secret.isascii() and secret.isprintable()):
        raise Invalid(f"{ADMIN_KEY} must be printable ASCII, so that it can be sent in a header")
    return secret


def webhook() -> "Webhook | None":
    from workers.jobs.job import Webhook

    url, secret = (os.environ.get(f"PAIPU_WEBHOOK_{name}", "").strip() for name in ("URL", "SECRET"))
    if not (url or secret):
        return None
    if not (url and secret):
        raise Invalid("PAIPU_WEBHOOK_URL and PAIPU_WEBHOOK_SECRET go together: set both, or neither")
    if not _is_web_address(url):
        raise Invalid(
            "PAIPU_WEBHOOK_URL must look like https://HOST/PATH, in ASCII, with no user or password"
        )
    try:
        key = base64.b64decode(secret.removeprefix("whsec_"), validate=True)
    except ValueError:
        key = b""
    if not secret.startswith("whsec_") or len(key) < WEBHOOK_KEY_BYTES:
        raise Invalid(
            f"PAIPU_WEBHOOK_SECRET must be whsec_ and then {WEBHOOK_KEY_BYTES} random bytes or more "
            'in base64, as from: echo "whsec_$(openssl rand -base64 32)"'
        )
    return Webhook(url, secret, key)


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        named = bool(parts.hostname) and parts.port != 0 and "@" not in parts.netloc
    except ValueError:
        return False
    return named and parts.scheme in ("http", "https") and all("!" <= letter <= "~" for letter in url)


def archive() -> ArchiveSettings | None:
    url = os.environ.get("PAIPU_ARCHIVE_URL", "").strip()
    days = _number("PAIPU_ARCHIVE_AFTER_DAYS", 0, 0, 36_500)
    if days and not url:
        raise Invalid("PAIPU_ARCHIVE_AFTER_DAYS needs PAIPU_ARCHIVE_URL")
    return ArchiveSettings(_archive_place(url), silence_seconds(), days or None) if url else None


def _archive_place(url: str) -> Path | BucketPath:
    if (folder := re.fullmatch(r"file://(?:localhost)?(/.*)", url)) and "%00" not in url:
        return Path(unquote(folder[1], errors="surrogateescape"))
    if bucket := re.fullmatch(r"s3://([\w.-]+)(?:/+([^?#]*?))?/*", url, re.ASCII):
        return BucketPath(bucket[1], f"{bucket[2]}/" if bucket[2] else "")
    # It may hold a password, so it is not repeated.
    raise Invalid(
        "PAIPU_ARCHIVE_URL must look like file:///ABSOLUTE/PATH or s3://BUCKET/PREFIX. "
        "A server other than Amazon's is named in AWS_ENDPOINT_URL."
    )


def requests_per_second() -> int:
    """What one key may ask of one API process; 0 is no limit."""
    return _number("PAIPU_RATE_LIMIT", DEFAULT_RATE, 0, 999_999_999)


def silence_seconds() -> int:
    """How long a peer may be silent before it counts as gone. Most other deadlines are a share of it."""
    return _number("PAIPU_SILENCE_SECONDS", SILENCE_SECONDS, 2, 3600)


def conda_channel() -> str:
    return os.environ.get("PAIPU_CONDA_CHANNEL") or "conda-forge"


def proxy_hops() -> int:
    """How many proxies stand before the API. With none, no X-Forwarded header is believed."""
    return _number("PAIPU_PROXY_HOPS", 0, 0, 9)


def log_level() -> str:
    level = os.environ.get("PAIPU_LOG_LEVEL") or "info"
    if level.lower() not in LOG_LEVELS:
        raise Invalid(f"PAIPU_LOG_LEVEL must be one of {', '.join(LOG_LEVELS)}, not {level!r}")
    return level.upper()


def default_processes() -> int:
    """One for each core, within what a default PostgreSQL has connections for."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 4)


def check_all() -> None:
    """Refuse a wrong setting before anything is started."""
    readers = outside_database_url, outside_broker_url, admin_key, webhook, requests_per_second
    for read in (*readers, silence_seconds, archive, proxy_hops, log_level):
        read()


def for_roles(database_url: str, broker_url: str) -> dict[str, str]:
    """The environment of `serve`'s API and worker. Anyone on the machine could read a command line."""
    return os.environ | {"PAIPU_DATABASE_URL": database_url, "PAIPU_BROKER_URL": broker_url}


def for_servers() -> dict[str, str]:
    """The environment of an embedded server, which sees none of paipu's secrets or PG* settings."""
    passed = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
    return passed | {"LC_ALL": "C"}


def forget_celery_variables() -> None:
    """They are some other program's, and Celery lets them override whatever it is told."""
    for name in [name for name in os.environ if name.startswith("CELERY_")]:
        del os.environ[name]


def metrics_folder() -> str | None:
    """Where the API's processes keep their counts. Prometheus's client is told by a variable alone."""
    return os.environ.get("PROMETHEUS_MULTIPROC_DIR")


def set_metrics_folder(folder: str) -> None:
    os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder


def _number(name: str, default: int, least: int, most: int) -> int:
    given = os.environ.get(name, "").strip() or str(default)
    if not (given.isascii() and given.isdigit() and len(given) < 10 and least <= int(given) <= most):
        raise Invalid(f"{name} must be a whole number from {least} to {most:,}, not {given!r}")
    return int(given)
