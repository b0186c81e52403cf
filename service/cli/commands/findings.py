"""`paipu findings`: broken rules across matches, listed or counted."""

from pathlib import Path
from typing import Any

import click

from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import language_option, limit_option, room_option, since_option, until_option
from service.cli.printing import print_line
from service.cli.put_right import with_put_right
from service.cli.selection_flags import ID
from service.cli.sheets import format_option, print_sheet
from service.usecases import findings
from service.usecases.caller import Caller

COLUMNS = ("at", "room", "match", "seq", "code", "rule", "player", "message")
NONE = "There is no such finding."


@click.command()
@data_option
@json_option
@click.option("--code", type=ID, metavar="CODE", help="A finding code, such as wrong_settlement.")
@click.option("--rule", type=ID, metavar="RULE", help="A rule's number, such as G24.")
@room_option
@click.option("--player", type=ID, metavar="ID|NAME", help="Anyone at the table.")
@click.option("--server", type=ID, metavar="BUILD", help="A build of the game server.")
@since_option
@until_option
@click.option(
    "--put-right/--not-put-right", default=None, help="By whether they were put right, or are void."
)
@click.option("--by", type=click.Choice(findings.GROUPINGS), help="Count them instead.")
@language_option
@limit_option
@format_option
def command(
    data: Path | None,
    as_json: bool,
    by: str | None,
    language: Language,
    limit: int,
    form: str | None,
    **given: Any,
) -> None:
    """List or count the broken rules, across matches."""
    if by and form:
        raise click.UsageError("give --by or --format, not both")
    filters = findings.FindingFilters(**given)
    with operator(data) as caller:
        if form:
            print_sheet(findings.findings_sheet(caller, filters, language), form, as_json)
        elif by:
            _print_counts(caller, filters, by, limit, as_json)
        else:
            found = findings.list_findings(caller, filters, None, limit + 1, language)
            if not as_json:
                found = [item | {"message": with_put_right(item["message"], item)} for item in found]
            print_list(COLUMNS, found, limit, as_json, zone=findings.zone_for(caller, filters), empty=NONE)


def _print_counts(
    caller: Caller, filters: findings.FindingFilters, by: str, limit: int, as_json: bool
) -> None:
    count = findings.count_over_time if by in findings.TIME_UNITS else findings.count_by
    counts, total = count(caller, filters, by, None, limit + 1)
    name = "value" if as_json else by
    rows = [{name: value, "count": count} for value, count in counts]
    print_list((name, "count"), rows, limit, as_json, beside={"by": by, "total": total}, empty=NONE)
    if total and not as_json:
        print_line(f"Findings in all: {total:,}")
