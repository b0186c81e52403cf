"""Reading one match, given by its id or replay code: its summary, its events, its table and its audit."""

from typing import Any

from events.languages import Language
from events.store.expired import refuse_expired
from events.store.lines import last_seq, read_lines
from projections.matches import put_right
from projections.matches.audit import audit
from projections.matches.search import Search, search_matches
from projections.replay.report import Report
from projections.replay.stored import table_at
from service.access import open_deals
from service.usecases.caller import Caller
from service.usecases.hidden_cards import screen_findings, showing_cards

__all__ = ["Report", "read_audit", "read_events", "read_match", "read_state"]


def read_match(caller: Caller, match: str) -> dict[str, Any]:
    with caller.database.connection() as connection:
        found = caller.match_with_play(connection, match)
        [summary] = search_matches(connection, Search(no=found.no), None, 1)
        closed = open_deals.closed_through(connection, found)
        return summary | {"closed_through": closed, "last_seq": last_seq(connection, found.no)}


def read_events(
    caller: Caller, match: str, after_seq: int, limit: int
) -> tuple[list[tuple[int, bytes]], int | None]:
    """A page of stored lines as far as the key may see them, and the `seq` from which they are withheld.

    If more follow, there is one row past `limit`, which is not to be shown.
    """
    with showing_cards(caller, match, "events") as showing:
        connection, found, withheld_from = showing.connection, showing.match, None
        rows = read_lines(connection, found.no, after_seq + 1, limit=limit + 1)
        if not rows:
            refuse_expired(connection, found.no)
        if not caller.key.sees_open_deals:
            closed = open_deals.closed_through(connection, found)
            if last_seq(connection, found.no) > closed:
                if closed <= max(after_seq, 1):
                    raise open_deals.refusal(found, closed)
                rows, withheld_from = [row for row in rows if row[0] <= closed], closed + 1
            if withheld_from or open_deals.withholds_meta(
                connection, caller.key, found, (line for _, line in rows)
            ):
                rows = [(seq, open_deals.less_meta(line)) for seq, line in rows]
        showing.through = rows[:limit][-1][0] if rows else 1
    return rows, withheld_from


def read_state(caller: Caller, match: str, seq: int | None, seat: int | None) -> dict[str, Any]:
    """The table after an event, whole or as one seat saw it."""
    with showing_cards(caller, match, "state") as showing:
        table, showing.through = table_at(showing.connection, showing.match, seq)
    view = table.view(None if seat is None else [seat])
    return {"match": showing.match.match, "seq": showing.through, "seat": seat, **view}


def read_audit(caller: Caller, match: str, language: Language) -> Report:
    with caller.database.connection() as connection:
        found = caller.match_with_play(connection, match)
        report = audit(connection, found, language)
        screen_findings(caller, connection, found, report["findings"], language, "audit")
        put_right.note_on_findings(connection, ((found.no, finding) for finding in report["findings"]))
        put_right.note_on_settlements(connection, found.no, report["settlements"])
        if done := put_right.of_matches(connection, [found.no]):
            report["put_right"] = done[found.no]
    return report
