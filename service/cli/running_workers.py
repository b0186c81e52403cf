"""Whether a command can leave work to workers."""

from pathlib import Path

from service.runtime.embedded.addresses import broker_url


def has_workers(data: Path | None) -> bool:
    """With no broker there are none."""
    return broker_url(data) is not None
