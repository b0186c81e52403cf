"""`paipu findings`: broken rules across matches, listed or counted."""

from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import click

from events.languages import Language
from events.store.database import Connection
from projections.ledger.rooms import period, time_zone
from projections.matches import findings
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import (
    asker,
    language_option,
    limit_option,
    room_option,
    since_option,
    until_option,
)
from service.cli.printing import print_line
from service.cli.selection_flags import ID
from service.runtime.embedded import opened_database

COLUMNS = ("at", "room", "match", "seq", "code", "rule", "player", "message")
NONE = "There is no such finding."


@click.command()
@data_option
@json_option
@click.option("--code", type=ID, metavar="CODE", help="A finding code, such as wrong_settlement.")
@click.option("--rule", type=ID, metavar="RULE", help="A rule's number, such as G24.")
@room_option
@click.option("--player", type=ID, metavar="ID|NAME", help="Anyone at the table.")
@since_option
@until_option
@click.option("--by", type=click.Choice([*findings.GROUPS, *findings.TIME_UNITS]), help="Count them instead.")
@language_option
@limit_option
def command(
    data: Path | None,
    as_json: bool,
    code: str | None,
    rule: str | None,
    room: str | None,
    player: str | None,
    since: str | None,
    until: str | None,
    by: str | None,
    language: Language,
    limit: int,
) -> None:
    """List or count the broken rules, across matches."""
    # A list may record a look, which a snapshot can't take.
    with (
        opened_database(data, create=False) as database,
        database.snapshot() if by else database.connection() as connection,
    ):
        rooms, span = None if room is None else [room], period(connection, room, since, until)
        wanted = findings.FindingSearch(rooms, player, code, rule and rule.upper(), span)
        zone = time_zone(connection, room)
        if not by:
            found = findings.search_findings(connection, wanted, None, limit + 1, language, asker())
            print_list(COLUMNS, found, limit, as_json, zone=zone, empty=NONE)
            return
        counts = _counts(connection, wanted, by, zone, limit + 1)
        total = findings.total_findings(connection, wanted)
    name = "value" if as_json else by
    rows = [{name: value, "count": count} for value, count in counts]
    print_list((name, "count"), rows, limit, as_json, beside={"by": by, "total": total}, empty=NONE)
    if total and not as_json:
        print_line(f"Findings in all: {total:,}")


def _counts(
    connection: Connection, wanted: findings.FindingSearch, by: str, zone: ZoneInfo, limit: int
) -> list[tuple[Any, int]]:
    if by in findings.GROUPS:
        return findings.count_findings(connection, wanted, by, None, limit)
    counts = findings.count_findings_over_time(connection, wanted, by, zone)
    return [(start.astimezone(zone), count) for start, count in counts[:limit]]
