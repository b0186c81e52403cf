"""A match's report, in the one shape that `paipu verify` and the audit route share."""

from typing import Any

from events.languages import Language
from projections.games.game import Game
from projections.games.table import NO_POINTS, Finding

Report = dict[str, Any]


def finding_report(game: Game, finding: Finding, language: Language = "en") -> dict[str, Any]:
    return {
        "seq": finding.seq,
        "code": finding.code,
        "rule": finding.rule,
        "seat": finding.seat,
        "message": game.word(finding, language),
    }


def verdict(faulty: bool, in_deal: bool, gap: bool) -> str:
    if faulty:
        return "faulty"
    return "incomplete" if in_deal or gap else "clean"


def assemble(
    match: str,
    *,
    verdict: str,
    ended: bool,
    findings: list[dict[str, Any]],
    settlements: list[dict[str, Any]],
    unchecked: list[str],
    missing_seq: int | None,
) -> Report:
    """The report; it has `missing_seq` only if replay stopped at a gap."""
    points = [settlement["points"] for settlement in settlements]
    report = {
        "match": match,
        "verdict": verdict,
        "ended": ended,
        "findings": findings,
        "settlements": settlements,
        "totals": list(map(sum, zip(NO_POINTS, *points, strict=True))),
        "unchecked": unchecked,
    }
    if missing_seq is not None:
        report["missing_seq"] = missing_seq
    return report
