"""What `paipu backup` and `paipu restore` say of the archive."""

from collections.abc import Mapping

FIGURES = ("archived_matches", "archived_events", "archive_files", "archive_bytes")


def left_to_the_archive(counts: Mapping[str, int]) -> dict[str, int]:
    """Nothing for a store that has no file there."""
    return {name: counts[name] for name in FIGURES if counts["archive_files"]}


def archive_notice(counts: Mapping[str, int]) -> str:
    return (
        "Not in the backup: {archived_events:,} events of {archived_matches:,} archived matches, "
        "which are only in the archive's {archive_files:,} files ({archive_bytes:,} bytes)."
    ).format_map(counts)
