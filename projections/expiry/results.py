"""An expiry's matches, listed and summed up."""

from typing import Any

from events.languages import Language
from events.store.archive.files import ORIGIN
from events.store.database import Connection, lift_timeouts
from events.store.rows import MatchRows
from projections.expiry.expiry import Expiry, Outcome
from projections.expiry.keeping import REASON_WORDS

FOUND = MatchRows(
    "expiry_matches",
    {"match_no": "int8", "expiry": "text", "last_at": "timestamptz", "events": "int4", "kept": "text"},
)
COLUMNS = ("match", "room", "game", "last_at", "events", "dropped", "kept", "message")


def list_matches(
    connection: Connection, expiry_id: str, kept: bool | None, after_no: int, limit: int, language: Language
) -> list[dict[str, Any]]:
    """In the order of storing. `kept` chooses those that stay, or the others."""
    query = """
        SELECT no, match, room, game, last_at, events, dropped, kept
        FROM expiry_matches JOIN matches ON no = match_no
        WHERE expiry = %s AND match_no > %s AND coalesce((kept IS NOT NULL) = %s, true)
        ORDER BY match_no LIMIT %s
    """
    return [
        dict(zip(("no", *COLUMNS), (*row, row[-1] and REASON_WORDS[row[-1]].say(language)), strict=True))
        for row in connection.execute(query, [expiry_id, after_no, kept, limit])
    ]


def outcome_of(connection: Connection, expiry: Expiry, files_deleted: int = 0) -> Outcome:
    """What a running expiry would drop, or what an approved one has. The caller is in a transaction."""
    of_matches = """
        SELECT kept, count(*), sum(events) FROM expiry_matches
        WHERE expiry = %(id)s AND (%(dry)s OR dropped OR kept IS NOT NULL) GROUP BY kept ORDER BY kept
    """
    # A file that a killed archiving has left may be in the archive, though it is not listed.
    of_files = f"""
        WITH ours AS (
            SELECT * FROM expiry_matches WHERE expiry = %(id)s AND kept IS NULL AND (%(dry)s OR dropped)
        ), drafted AS (
            SELECT unnest(matches) AS match_no FROM archive_drafts
            WHERE name NOT IN (SELECT name FROM archive_files)
        ), held AS MATERIALIZED (
            SELECT file.no, match_no, origin_no = {ORIGIN} OR %(inherited)s AS may_go,
                   ours.expiry IS NOT NULL AS ours, packs.match_no IS NOT NULL AS expired
            FROM archive_files AS file CROSS JOIN unnest(matches) AS match_no
            LEFT JOIN ours USING (match_no)
            LEFT JOIN (SELECT match_no FROM packs WHERE expired_by IS NOT NULL) AS packs USING (match_no)
        ), spent AS (
            SELECT no, may_go FROM held GROUP BY no, may_go HAVING bool_and(ours OR expired)
        )
        SELECT count(*) FILTER (WHERE may_go), count(*) FILTER (WHERE NOT may_go), (
            SELECT count(*) FROM (
                SELECT match_no FROM held LEFT JOIN spent USING (no)
                WHERE ours AND (%(dry)s AND spent.may_go) IS NOT TRUE
                UNION SELECT match_no FROM ours JOIN drafted USING (match_no)
            ) AS lingering
        ) FROM spent
    """
    dry = expiry.status == "running"
    values = {"id": expiry.id, "dry": dry, "inherited": expiry.started.delete_inherited}
    lift_timeouts(connection)
    counts = {kept: (count, events) for kept, count, events in connection.execute(of_matches, values)}
    matches, events = counts.pop(None, (0, 0))
    [(deletable, inherited, lingering)] = connection.execute(of_files, values)
    return Outcome(
        matches,
        events,
        kept={reason: count for reason, (count, _) in counts.items()},
        files=deletable if dry else files_deleted,
        lingering=lingering,
        inherited_files=inherited,
        undeleted_files=0 if dry else deletable,
    )
