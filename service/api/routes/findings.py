"""Findings across matches, listed and counted."""

from datetime import UTC, datetime
from operator import itemgetter
from typing import Any

from flask import Response
from marshmallow import fields

from events.model.fields import Choice, Id
from service.api.answers import SOMETIMES, Answer
from service.api.backend import caller
from service.api.gate import READERS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, PeriodQuery, Switch, Words, about
from service.api.reports import Finding
from service.api.routing import Routes
from service.api.sheets import SHEET_RESPONSES, SheetQuery, download
from service.usecases import findings

routes = Routes("findings", "Broken rules across matches.")


class FindingFilters(PageQuery, PeriodQuery):
    code = Words(64, metadata=about("A finding code, such as wrong_settlement."))
    rule = Words(16, metadata=about("A rule's number, such as G24."))
    room = Id()
    player = Words(128, metadata=about("The id or display name of anyone at the table."))
    server = Id(metadata=about("The game server's build."))
    put_right = Switch(metadata=about("Only those that were put right or are void; `false` gives the rest."))
    time_zone = Words(64, metadata=about("Read dates and count hours in this zone instead of the room's."))


class FindingQuery(FindingFilters, LanguageQuery, SheetQuery):
    pass


class CountQuery(FindingFilters):
    by = Choice(findings.GROUPINGS, "grouping", load_default="code")


class MatchFinding(Finding):
    match = fields.String()
    game = fields.String()
    room = fields.String()
    server = fields.String(allow_none=True)
    at = fields.DateTime()
    player = fields.String(allow_none=True, metadata=about("The player in `seat`."))
    expired = fields.Boolean(metadata=SOMETIMES | about("True if `message` lost its details with the play."))


class FindingCount(Answer):
    value = fields.String(metadata=about("What was counted by, or the start of the hour or day."))
    count = fields.Integer()


@routes.get("/findings")
@allow(READERS)
@routes.doc(responses=SHEET_RESPONSES)
@routes.query(FindingQuery)
@routes.response(200, page_of(MatchFinding))
def list_findings(query: dict[str, Any]) -> dict[str, Any] | Response:
    """Search the findings, newest first."""
    if query["format"] != "json":
        return download(findings.findings_sheet(caller(), _filters(query), query["lang"]), query["format"])
    after = position_in(query, findings.Position)
    rows = findings.list_findings(caller(), _filters(query), after, query["limit"] + 1, query["lang"])
    return paged(rows, query, itemgetter("at", "no", "seq"))


@routes.get("/findings/counts")
@allow(READERS)
@routes.query(CountQuery)
@routes.response(200, page_of(FindingCount, by=fields.String(), total=fields.Integer()))
def count_findings(query: dict[str, Any]) -> dict[str, Any]:
    """Count the findings: the commonest first, or by hour or day the newest first."""
    filters, by, limit = _filters(query), query["by"], query["limit"] + 1
    if by in findings.TIME_UNITS:
        times, total = findings.count_over_time(caller(), filters, by, position_in(query, datetime), limit)
        page = paged(times, query, lambda row: row[0].astimezone(UTC), lambda row: _count(*row))
    else:
        groups, total = findings.count_by(caller(), filters, by, position_in(query, tuple[str, int]), limit)
        page = paged(groups, query, tuple, lambda row: _count(*row))
    return page | {"by": by, "total": total}


def _filters(query: dict[str, Any]) -> findings.FindingFilters:
    return findings.FindingFilters(*map(query.get, findings.FindingFilters._fields))


def _count(value: str | datetime, count: int) -> dict[str, Any]:
    return {"value": value.isoformat() if isinstance(value, datetime) else value, "count": count}
