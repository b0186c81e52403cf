"""What `paipu backup` and `paipu restore` say of the archive."""

from collections.abc import Mapping

FIGURES = ("archived_matches", "archived_events", "archive_files", "archive_bytes")


def left_to_the_archive(counts: Mapping[str, int]) -> dict[str, int]:
    """Nothing for a store that has no file there."""
    return {name: counts[name] for name in FIGURES if counts["archive_files"]}


def archive_notice(counts: Mapping[str, int]) -> str:
    matches, events, files, size = (counts[name] for name in FIGURES)
    return (
        f"Not in the backup: {events:,} events of {matches:,} archived match{'es' * (matches != 1)}, "
        f"which are only in the archive ({files:,} file{'s' * (files != 1)}, {size:,} bytes)."
    )
