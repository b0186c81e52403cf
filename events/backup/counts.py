"""Counting what a backup holds, and what it leaves to the archive."""

from collections.abc import Mapping

from events.store.archive.files import totals
from events.store.database import Connection


def with_packs(connection: Connection, rows: Mapping[str, int]) -> dict[str, int]:
    """Each table's count of rows, with the packed events among `events`, and the archive's figures."""
    query = """
        SELECT sum(events) FILTER (WHERE frame IS NOT NULL), sum(events) FILTER (WHERE file_no IS NOT NULL),
               count(file_no)
        FROM packs, LATERAL (SELECT sum(upper(run) - lower(run)) AS events FROM unnest(seqs) AS run) AS held
    """
    [(packed, archived, matches)] = connection.execute(query)
    return dict(rows) | {
        "events": rows["events"] + int(packed or 0),
        "archived_events": int(archived or 0),
        "archived_matches": matches,
        "archive_files": (archive := totals(connection)).files,
        "archive_bytes": archive.bytes,
    }
