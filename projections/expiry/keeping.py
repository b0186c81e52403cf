"""Why an old match keeps its play."""

from collections.abc import Mapping
from typing import Literal

from events.languages import Sentence
from events.store.database import Connection
from projections.replay.closed_deals import IDLE_AFTER

Reason = Literal["dispute", "rescoring", "set_aside", "gap", "unfinished", "in_play", "changed", "expired"]
REASON_WORDS: dict[Reason, Sentence] = {
    "dispute": Sentence("it has an open dispute", "有申诉待处理"),
    "rescoring": Sentence("a re-scoring of it is not decided yet", "涉及它的重算尚未处理完"),
    "set_aside": Sentence("it is set aside, and so not scored", "对局已被搁置，尚未计分"),
    "gap": Sentence("it waits for a missing event, and so is not scored whole", "缺少事件，尚未完整计分"),
    "unfinished": Sentence("it is still to be scored or sealed", "尚未完成计分或封存"),
    "in_play": Sentence(
        "it is not over, and was played within the last day", "对局尚未结束，且一天内仍有动作"
    ),
    "changed": Sentence("it got more events after the dry run", "试算之后又收到了事件"),
    "expired": Sentence("another expiry dropped it first", "已由另一次到期清除处理"),
}


def reasons_to_keep(connection: Connection, last_seqs: Mapping[int, int]) -> dict[int, Reason]:
    """For those of these matches that must stay. Each comes with the last `seq` that the dry run saw."""
    query = """
        WITH asked AS MATERIALIZED (
            SELECT no, match, last_seq
            FROM unnest(%(numbers)s::bigint[], %(seqs)s::integer[]) AS given (no, last_seq)
            JOIN matches USING (no)
        ), rescored AS (
            SELECT unnest(matches) FROM job_lots WHERE matches && %(numbers)s::bigint[]
            UNION ALL
            SELECT match_no FROM jobs JOIN job_plans ON job = id
            WHERE status IN ('running', 'ready') AND match_no = ANY(%(numbers)s::bigint[])
        ), queued AS (
            SELECT match_no FROM work WHERE match_no = ANY(%(numbers)s::bigint[])
            UNION ALL SELECT match_no FROM unsealed WHERE match_no = ANY(%(numbers)s::bigint[])
            UNION ALL SELECT no FROM unsealed JOIN asked ON stream = 'match:' || match
        )
        SELECT no, CASE
            WHEN expired_by IS NOT NULL THEN 'expired'
            WHEN EXISTS (SELECT FROM cases WHERE cases.match = asked.match AND status = 'open') THEN 'dispute'
            WHEN no IN (SELECT * FROM rescored) THEN 'rescoring'
            WHEN error IS NOT NULL THEN 'set_aside'
            WHEN no IN (SELECT * FROM queued) OR verdict IS NULL THEN 'unfinished'
            WHEN missing_seq IS NOT NULL THEN 'gap'
            WHEN verified_through > last_seq THEN 'changed'
            WHEN scored_through < last_seq OR seqs IS NULL OR NOT seqs @> int4range(1, last_seq, '[]')
                THEN 'unfinished'
            WHEN NOT summaries.ended AND greatest(last_at, heard_at) > now() - %(idle)s THEN 'in_play'
        END
        FROM asked JOIN progress ON progress.match_no = no
        LEFT JOIN summaries ON summaries.match_no = no LEFT JOIN packs ON packs.match_no = no
    """
    values = {"numbers": list(last_seqs), "seqs": list(last_seqs.values()), "idle": IDLE_AFTER}
    return {no: reason for no, reason in connection.execute(query, values) if reason}
