"""The workers' report on each match: the tables that hold it, and reading it back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from events.languages import Language
from events.store.database import Connection
from events.store.matches import StoredMatch
from events.store.rows import MatchRows, Row
from events.store.shorthand import in_full
from projections.games import game_named
from projections.games.table import Finding
from projections.replay.report import (
    Report,
    assemble,
    finding_report,
    unchecked_from_json,
    unchecked_to_json,
    verdict,
)
from projections.replay.sections import Replay, Section

SUMMARIES = MatchRows(
    "summaries",
    {
        "match_no": "int8",
        "started_at": "timestamptz",
        "rules_version": "int4",
        "verified_through": "int4",
        "missing_seq": "int4",
        "deals": "int4",
        "ended": "bool",
        "verdict": "text",
    },
)
DEALS = MatchRows(
    "deals",
    {
        "match_no": "int8",
        "seq": "int4",
        "deal": "int4",
        "at": "timestamptz",
        "carry": "bytea",
        "report": "bytea",
        "settled_late": "bytea",
        "after_end": "bool",
    },
    short=("carry", "report"),
)
FINDINGS = MatchRows(
    "findings",
    {
        "match_no": "int8",
        "seq": "int4",
        "at": "timestamptz",
        "room": "text",
        "server": "text",
        "code": "text",
        "rule": "text",
        "seat": "int2",
        "reason": "text",
        "facts": "bytea",
    },
)


@dataclass(frozen=True, slots=True)
class AuditRows:
    """What a replay leaves in each table, for the match's events from `first_seq` on."""

    match_no: int
    first_seq: int
    summary: Row
    deals: list[Row]
    findings: list[Row]


def play_for_audit(match: StoredMatch, replay: Replay, *, faulty_before: bool = False) -> AuditRows:
    """Play `replay` to its end."""
    deals = [_deal_row(match, section) for section in replay.sections()]
    table = replay.table
    findings: list[Row] = []
    for found in table.findings:
        place = match.no, found.seq, replay.time_of(found.seq), match.room, match.server
        findings.append(
            (*place, found.code, found.rule, found.seat, found.reason, msgspec.json.encode(found.facts))
        )
    reached = replay.through, replay.missing_seq, table.deal, table.ended
    judged = verdict(faulty_before or bool(findings), table.in_deal, replay.missing_seq is not None)
    summary = (match.no, match.started_at, game_named(match.game).rules_version, *reached, judged)
    return AuditRows(match.no, replay.bookmark.seq, summary, deals, findings)


def write_audits(connection: Connection, audits: Sequence[AuditRows]) -> None:
    """Put these rows in place of the ones that they cover. The caller holds the matches' locks."""
    DEALS.replace_from(connection, {(rows.match_no, rows.first_seq): rows.deals for rows in audits})
    FINDINGS.replace_from(connection, {(rows.match_no, rows.first_seq): rows.findings for rows in audits})
    SUMMARIES.upsert(connection, [rows.summary for rows in audits])


def first_findings(connection: Connection, numbers: Sequence[int]) -> dict[int, int]:
    """The `seq` of the first finding, for each of these matches that has one."""
    query = """
        SELECT no, seq FROM unnest(%s::bigint[]) AS no,
        LATERAL (SELECT seq FROM findings WHERE match_no = no ORDER BY seq LIMIT 1) AS first
    """
    return dict(connection.execute(query, [list(numbers)]).fetchall())


def audit(connection: Connection, match: StoredMatch, language: Language = "en") -> Report:
    """The report as `paipu verify` gives it, as far as the workers have got."""
    # One statement, so that its three parts are of one moment.
    query = """
        SELECT verdict, ended, verified_through, missing_seq,
               ARRAY(SELECT (report, settled_late) FROM deals WHERE match_no = %(no)s ORDER BY seq),
               ARRAY(SELECT (seq, code, rule, seat, reason, facts)
                     FROM findings WHERE match_no = %(no)s ORDER BY seq)
        FROM summaries WHERE match_no = %(no)s
    """
    row = connection.execute(query, {"no": match.no}, binary=True).fetchone()
    judged, ended, through, missing_seq, sections, found = row or ("incomplete", False, 0, None, [], [])
    game = game_named(match.game)
    settlements: list[dict[str, Any]] = []
    unchecked: list[str] = []
    for deal, settled_late in sections:
        own, lines = msgspec.json.decode(in_full(deal))
        if settled_late:
            settlements[-1] = msgspec.json.decode(settled_late)
        settlements += own
        unchecked += unchecked_from_json(lines)
    findings = [
        finding_report(game, Finding(seq, code, rule, seat, reason, msgspec.json.decode(facts)), language)
        for seq, code, rule, seat, reason, facts in found
    ]
    report = assemble(
        match.match,
        verdict=judged,
        ended=ended,
        findings=findings,
        settlements=settlements,
        unchecked=unchecked,
        missing_seq=missing_seq,
        language=language,
    )
    return report | {"verified_through": through}


def _deal_row(match: StoredMatch, section: Section) -> Row:
    """Of this section's events alone, so that a later one never has to rewrite it."""
    mark, late = section.bookmark, section.settled_late
    report = [
        [settlement.report() for settlement in section.settlements],
        unchecked_to_json(section.unchecked),
    ]
    reports = msgspec.json.encode(report), msgspec.json.encode(late.report()) if late else None
    return match.no, mark.seq, section.deal, mark.at, mark.carry, *reports, mark.loose.over_by is not None
