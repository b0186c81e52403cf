"""What remains of an expired match's audit: its summary, and its findings less their cards."""

from collections import defaultdict
from collections.abc import Sequence

from events.languages import Sentence
from events.store.database import Connection
from events.store.expired import DroppedFinding, DroppedMatch
from events.store.matches import StoredMatch
from events.store.rows import Row
from projections.matches.audit import AuditRows

# The `reason` of a finding whose facts went with the play, and its message.
EXPIRED = "expired"
NO_DETAILS = Sentence("The details went with the play, which has expired.", "牌谱已到期清除，详情不再保留。")


def remains_of(connection: Connection, matches: Sequence[StoredMatch]) -> dict[int, DroppedMatch]:
    """From the audits of matches that are scored to their last event. The caller holds their locks."""
    of_findings = """
        SELECT match_no, seq, at, code, rule, seat,
               (SELECT min(seq) FROM deals WHERE match_no = findings.match_no AND seq > findings.seq)
        FROM findings WHERE match_no = ANY(%s::bigint[]) ORDER BY match_no, seq
    """
    of_summaries = """
        SELECT match_no, verified_through, rules_version, deals, ended, verdict FROM summaries
        WHERE match_no = ANY(%s::bigint[]) ORDER BY match_no
    """
    numbered, findings = {match.no: match for match in matches}, defaultdict(list)
    for no, *finding in connection.execute(of_findings, [list(numbered)]):
        findings[no].append(DroppedFinding(*finding))
    remains = {}
    for no, events, version, deals, ended, verdict in connection.execute(of_summaries, [list(numbered)]):
        match = numbered[no]
        started = match.match, match.game, match.room, match.players, match.started_at
        remains[no] = DroppedMatch(*started, events, version, deals, ended, verdict, tuple(findings[no]))
    return remains


def audit_rows(match: StoredMatch, dropped: DroppedMatch) -> AuditRows:
    """It has no rows in `deals`, whose bookmarks and reports hold cards."""
    reached = dropped.events, None, dropped.deals, dropped.ended
    summary = match.no, match.started_at, dropped.rules_version, *reached, dropped.verdict
    findings: list[Row] = [
        (match.no, seq, at, match.room, match.server, code, rule, seat, EXPIRED, _facts(next_deal))
        for seq, at, code, rule, seat, next_deal in dropped.findings
    ]
    return AuditRows(match.no, 1, summary, [], findings)


def _facts(next_deal: int | None) -> bytes:
    return b"{}" if next_deal is None else b'{"next_deal":%d}' % next_deal
