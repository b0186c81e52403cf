"""Findings across matches, listed and counted."""

from datetime import datetime
from operator import itemgetter
from typing import Any

from marshmallow import fields

from events.model.fields import Choice, Id
from events.store.database import Connection
from projections.ledger.rooms import time_zone
from projections.matches import findings
from service.api.answers import Answer
from service.api.backend import database
from service.api.gate import READERS, allow, request_key
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import LanguageQuery, PeriodQuery, Words, about, period_in
from service.api.reports import Finding
from service.api.routing import Routes

routes = Routes("findings", "Broken rules across matches.")


class FindingFilters(PageQuery, PeriodQuery):
    code = Words(64, metadata=about("A finding code, such as wrong_settlement."))
    rule = Words(16, metadata=about("A rule's number, such as G24."))
    room = Id()
    player = Words(128, metadata=about("The id or display name of anyone at the table."))


class FindingQuery(FindingFilters, LanguageQuery):
    pass


class CountQuery(FindingFilters):
    by = Choice((*findings.GROUPS, *findings.TIME_UNITS), "grouping", load_default="code")


class MatchFinding(Finding):
    match = fields.String()
    game = fields.String()
    room = fields.String()
    at = fields.DateTime()
    player = fields.String(allow_none=True, metadata=about("The player in `seat`."))


class FindingCount(Answer):
    value = fields.String(metadata=about("The code, rule, room or player, or the start of the hour or day."))
    count = fields.Integer()


@routes.get("/findings")
@allow(READERS)
@routes.query(FindingQuery)
@routes.response(200, page_of(MatchFinding))
def list_findings(query: dict[str, Any]) -> dict[str, Any]:
    """Search the findings, newest first."""
    after = position_in(query, findings.Position)
    with database().connection() as connection:
        wanted = _search(connection, query)
        rows = findings.search_findings(
            connection, wanted, after, query["limit"] + 1, query["lang"], request_key()
        )
    return paged(rows, query, itemgetter("at", "no", "seq"))


@routes.get("/findings/counts")
@allow(READERS)
@routes.query(CountQuery)
@routes.response(200, page_of(FindingCount, by=fields.String(), total=fields.Integer()))
def count_findings(query: dict[str, Any]) -> dict[str, Any]:
    """Count the findings: the commonest first, or by hour or day the newest first."""
    with database().snapshot() as connection:
        wanted = _search(connection, query)
        count = _over_time if query["by"] in findings.TIME_UNITS else _by_group
        page = count(connection, wanted, query)
        return page | {"by": query["by"], "total": findings.total_findings(connection, wanted)}


def _search(connection: Connection, query: dict[str, Any]) -> findings.FindingSearch:
    return findings.FindingSearch(
        rooms=request_key().narrowed(query.get("room")),
        player=query.get("player"),
        code=query.get("code"),
        rule=query["rule"].upper() if "rule" in query else None,
        period=period_in(connection, query, query.get("room")),
    )


def _by_group(
    connection: Connection, wanted: findings.FindingSearch, query: dict[str, Any]
) -> dict[str, Any]:
    after = position_in(query, tuple[str, int])
    rows = findings.count_findings(connection, wanted, query["by"], after, query["limit"] + 1)
    return paged(rows, query, tuple, lambda row: {"value": row[0], "count": row[1]})


def _over_time(
    connection: Connection, wanted: findings.FindingSearch, query: dict[str, Any]
) -> dict[str, Any]:
    before, zone = position_in(query, datetime), time_zone(connection, query.get("room"))
    counts = findings.count_findings_over_time(connection, wanted, query["by"], zone)
    rows = [row for row in counts if before is None or row[0] < before]
    return paged(
        rows,
        query,
        itemgetter(0),
        lambda row: {"value": row[0].astimezone(zone).isoformat(), "count": row[1]},
    )
