"""A match's report, in the one shape that `paipu verify` and the audit route share."""

from collections.abc import Iterable
from typing import Any

from events.languages import LANGUAGES, Language, Sentence, said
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


def unchecked_to_json(lines: Iterable[str]) -> list[list[str]]:
    """A table's `unchecked` lines in both languages, to be stored."""
    return [[said(line, language) for language in LANGUAGES] for line in lines]


def unchecked_from_json(stored: Iterable[str | list[str]]) -> list[str]:
    """The lines as sentences again. Version 1.0.0 stored the English alone."""
    return [line if isinstance(line, str) else Sentence(*line) for line in stored]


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
    unchecked: Iterable[str],
    missing_seq: int | None,
    language: Language = "en",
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
        "unchecked": [said(line, language) for line in unchecked],
    }
    if missing_seq is not None:
        report["missing_seq"] = missing_seq
    return report
