"""EXPLAIN of the product's own search and findings queries, with every mix of filters, on a huge store."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import combinations
from pathlib import Path

import psycopg

from projections.ledger.rooms import Period
from projections.matches import findings, search
from service.api.limits import DEFAULT_PAGE


@dataclass(frozen=True)
class Explained:
    query: str
    filters: list[str]
    # Those that it reads, the first being the one that it walks.
    indexes: list[str]
    # The tables that it reads whole.
    scans: list[str]
    pages: int
    milliseconds: float


def explain_searches(rig):
    with rig.database() as url, psycopg.connect(url, autocommit=True) as connection:
        connection.execute("SELECT set_config('benchmark.matches', %s, false)", [str(rig.matches)])
        connection.execute(Path(__file__).with_name("generated_rows.sql").read_text())
        no = rig.matches // 40 * 20
        [(at, room, player, other, sitting, server)] = connection.execute(
            "SELECT started_at, room, players[1], players[2], sitting, server FROM matches WHERE no = %s",
            [no],
        )
        # Of filters that set the same field, a search has only one.
        shared = {
            "room": ("rooms", [room]),
            "a key's rooms": ("rooms", ["room-0", "room-1", "room-2"]),
            "player": ("player", player),
            "name": ("player", f"Name {player}"),
            "server": ("server", server),
            "period": ("period", Period(at - timedelta(days=1), at + timedelta(seconds=1))),
        }
        of_matches = {
            "second player": ("other_player", other),
            "sitting": ("sitting", sitting),
            "game": ("game", "wuhan"),
            "verdict": ("verdict", "incomplete"),
            "id or replay code": ("no", no),
            "later page": ("after", search.Position(at, no)),
        }
        of_findings = {
            "code": ("code", "code-1"),
            "not put right": ("put_right", False),
            "rule": ("rule", "rule-1"),
            "later page": ("after", findings.Position(at, no, 1)),
        }
        return [
            *_explain_all(connection, "matches", search.match_query, search.Search, shared | of_matches),
            *_explain_all(
                connection, "findings", findings.finding_query, findings.FindingSearch, shared | of_findings
            ),
        ]


def _explain_all(connection, name, query_of, search_of, filters):
    for size in range(len(filters) + 1):
        for chosen in combinations(filters, size):
            fields = dict(filters[label] for label in chosen)
            if len(fields) == size:
                after = fields.pop("after", None)
                query, values = query_of(connection, search_of(**fields), after, DEFAULT_PAGE + 1)
                [([found],)] = connection.execute(f"EXPLAIN (ANALYZE, BUFFERS, FORMAT JSON) {query}", values)
                yield _summary(name, chosen, found)


def _summary(name, filters, found):
    top = found["Plan"]
    nodes = list(_nodes(top))
    indexes = dict.fromkeys(node["Index Name"] for node in nodes if "Index Name" in node)
    scans = [node["Relation Name"] for node in nodes if node["Node Type"] == "Seq Scan"]
    pages = top["Shared Hit Blocks"] + top["Shared Read Blocks"]
    return Explained(name, list(filters), list(indexes), scans, pages, found["Execution Time"])


def _nodes(node):
    yield node
    for child in node.get("Plans", ()):
        yield from _nodes(child)
