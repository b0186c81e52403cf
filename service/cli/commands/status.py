"""`paipu status`: how far behind the workers are, and the matches that they can't go on with."""

from pathlib import Path
from typing import Any

import click

from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lists import print_list
from service.cli.lookup_flags import language_option, limit_option, room_option
from service.cli.printing import print_json, print_line
from service.usecases import status


@click.command()
@data_option
@json_option
@room_option
@click.option("--list", "listed", type=click.Choice(["waiting", "set-aside", "alerts"]), help="List those.")
@limit_option
@language_option
def command(
    data: Path | None, as_json: bool, room: str | None, listed: str | None, limit: int, language: Language
) -> None:
    """Show the backlog, the alerts, and the matches that are held up."""
    with operator(data) as caller:
        if listed == "waiting":
            rows = status.waiting_matches(caller, 0, limit + 1, room)
            rows = rows if as_json else [row | {"missing": _gaps(row)} for row in rows]
            columns: tuple[str, ...] = ("match", "room", "missing_seq", "missing")
        elif listed == "set-aside":
            rows, columns = status.set_aside_matches(caller, 0, limit + 1, room), ("match", "room", "error")
        elif listed == "alerts":
            rows = status.list_alerts(caller, language, room=room, limit=limit + 1)
            columns = ("raised_at", "cleared_at", "text")
        else:
            (print_json if as_json else _print_status)(status.status(caller, language, room))
            return
    print_list(columns, rows, limit, as_json, empty="There are none.")


def _gaps(row: dict[str, Any]) -> str:
    gaps = ["-".join(map(str, dict.fromkeys(gap.values()))) for gap in row["missing"]]
    return ", ".join(gaps + ["and more"] * row["more_missing"])


def _print_status(found: dict[str, Any]) -> None:
    if found["trouble"]:
        print_line(f"Not taking events: {found['trouble']['message']}")
    oldest = max(found["oldest_work_seconds"], found["oldest_unsealed_seconds"])
    for name, count, hint in (
        ("Backlog", found["backlog"], f"the oldest for {oldest:,.0f} s"),
        ("Waiting on a gap", found["waiting"], "see --list waiting"),
        ("Set aside", found["set_aside"], "see --list set-aside"),
    ):
        print_line(f"{name}: {count:,}" + f" ({hint})" * bool(count))
    if archive := found.get("archive"):
        print_line("Archived: {matches:,} (files: {files:,}, bytes: {bytes:,})".format(**archive))
        if archive["trouble"]:
            print_line(f"The archive can't be read: {archive['trouble']['message']}")
        if archive["asked"] and archive["asked"]["error"]:
            print_line(f"The last try at archiving failed: {archive['asked']['error']}")
    if found["waiting_for_archive"]:
        print_line(f"Waiting for the archive: {found['waiting_for_archive']:,}")
    for alert in found["alerts"]:
        print_line(f"Alert: {alert['text']}")
    if found["more_alerts"]:
        print_line("There are more alerts: see --list alerts.")
    if found["webhook"] and found["webhook"]["failures"]:
        print_line(
            "Webhook: {failures:,} tries in a row failed, the last with {error}".format(**found["webhook"])
        )
