"""What has been done about a fault since: the correction that put it right, or that made its match void."""

from collections.abc import Collection, Iterable
from typing import Any

from events.store.database import Connection
from projections.expiry.remains import EXPIRED

Json = dict[str, Any]

# Each of these gives the row `(corrected_by, voided)` of the correction that answers for it, or no row.
# A void is read from its dispute, since the match may have no unit yet. `Opened.void` is found as bytes:
# PostgreSQL refuses JSON that holds a NUL, and a text's own quotes are escaped, so none can pass for it.
OF_VOID = """
    SELECT stream AS corrected_by, true AS voided
    FROM cases JOIN decisions ON stream = 'case:' || cases.id AND number = 1
    WHERE cases.match = (SELECT match FROM matches AS one WHERE one.no = {no}) AND status = 'upheld'
      AND position(',"void":true,"answer":'::bytea IN line) > 0
"""
# An expired match has no rows in `deals`, so its findings say where their deals end.
NEXT_DEAL = f"""
    CASE findings.reason WHEN '{EXPIRED}'
        THEN (convert_from(findings.facts, 'UTF8')::json ->> 'next_deal')::integer
        ELSE (SELECT min(seq) FROM deals WHERE match_no = findings.match_no AND seq > findings.seq)
    END
"""
# A wrong payment is of the latest settlement, a stray one is a unit itself, and a move is of its deal.
# Only a dispute answers an illegal move: a re-scoring that moves the same deal was about something else.
OF_FINDING = f"""
    ({OF_VOID.format(no="findings.match_no")})
    UNION ALL
    SELECT corrected_by, voided FROM units
    WHERE units.match_no = findings.match_no AND corrected_by IS NOT NULL AND balance = due
      AND (code = 'wrong_settlement' OR (code, units.seq, played) = ('out_of_place', findings.seq, false)
           OR starts_with(corrected_by, 'case:'))
      AND units.seq = CASE code
          WHEN 'wrong_settlement' THEN (
              SELECT max(seq) FROM units WHERE match_no = findings.match_no AND seq <= findings.seq
          ) ELSE (
              SELECT min(seq) FROM units WHERE match_no = findings.match_no AND seq >= findings.seq
                AND (seq = findings.seq OR played OR quit IS NOT NULL)
                AND seq < coalesce(({NEXT_DEAL}), 2147483647)
          ) END
    LIMIT 1
"""
# A condition on a row of `findings`.
IS_PUT_RIGHT = f"(SELECT true FROM ({OF_FINDING}) AS done) IS NOT NULL"


def note_on_findings(connection: Connection, findings: Iterable[tuple[int, Json]]) -> None:
    """Give `put_right` to each of these findings that has been. Each comes with its match's number."""
    query = f"""
        SELECT match_no, seq, done.* FROM unnest(%s::bigint[], %s::integer[]) AS wanted (match_no, seq)
        JOIN findings USING (match_no, seq), LATERAL ({OF_FINDING}) AS done
    """
    _note(connection, query, findings)


def note_on_settlements(connection: Connection, no: int, settlements: Iterable[Json]) -> None:
    """The same, for settlements and stray payments that a correction has scored anew."""
    query = """
        SELECT match_no, seq, corrected_by, voided
        FROM unnest(%s::bigint[], %s::integer[]) AS wanted (match_no, seq) JOIN units USING (match_no, seq)
        WHERE voided OR corrected_by IS NOT NULL AND balance = due
    """
    _note(connection, query, ((no, settlement) for settlement in settlements))


def of_matches(connection: Connection, numbers: Collection[int]) -> dict[int, Json]:
    """The matches that are void, or whose findings have all been put right: then `by` is of the last one."""
    query = f"""
        SELECT no, done.* FROM unnest(%s::bigint[]) AS wanted (no), LATERAL (
            ({OF_VOID.format(no="wanted.no")})
            UNION ALL
            SELECT last.*
            FROM (SELECT * FROM findings WHERE match_no = no ORDER BY seq DESC LIMIT 1) AS findings,
                LATERAL ({OF_FINDING}) AS last
            WHERE NOT EXISTS (SELECT FROM findings WHERE match_no = no AND NOT ({IS_PUT_RIGHT}))
            LIMIT 1
        ) AS done
    """
    return {no: {"by": by, "void": void} for no, by, void in connection.execute(query, [list(numbers)])}


def _note(connection: Connection, query: str, items: Iterable[tuple[int, Json]]) -> None:
    placed = {(no, item["seq"]): item for no, item in items}
    if placed:
        for no, seq, by, void in connection.execute(query, list(map(list, zip(*placed, strict=True)))):
            placed[no, seq]["put_right"] = {"by": by, "void": void}
