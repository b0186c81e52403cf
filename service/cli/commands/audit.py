"""`paipu audit`: the workers' report on one stored match."""

from pathlib import Path

import click

from events.languages import Language
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.lookup_flags import language_option, match_argument
from service.cli.printing import print_json, print_line, print_table
from service.cli.put_right import put_right_in_words, with_put_right
from service.usecases import matches
from service.usecases.matches import Report

CHARGES = ("unpaid", "tax", "fee")


@click.command()
@match_argument
@data_option
@json_option
@language_option
def command(match: str, data: Path | None, as_json: bool, language: Language) -> None:
    """Show a stored match's findings and settlements.

    MATCH is an id or a replay code. Exits 1 if the match is faulty.
    """
    with operator(data) as caller:
        report = matches.read_audit(caller, match, language)
        if as_json:
            print_json(report)
        else:
            _print_report(matches.read_match(caller, match), report)
    if report["verdict"] == "faulty":
        raise SystemExit(1)


def _print_report(match: Report, report: Report) -> None:
    verdict = f"{match['match']} (replay code {match['code']}) is {report['verdict']}."
    print_line(with_put_right(verdict, report))
    print_line(f"{match['game']} in room {match['room']}; seats 0 to 3: {', '.join(match['players'])}")
    stored = match["last_seq"]
    if "missing_seq" in report:
        print_line(f"seq {report['missing_seq']} is missing, so replay stops there.")
    elif report["verified_through"] < stored:
        print_line(f"The workers have replayed {report['verified_through']:,} of its {stored:,} events.")
    for finding in report["findings"]:
        print_line(with_put_right("seq {seq}: {code} ({rule}): {message}".format(**finding), finding))
    for what in report["unchecked"]:
        print_line(f"Not checked: {what}")
    if report["settlements"]:
        print_line("")
        rows = (
            {"deal": found["deal"], "seq": found["seq"], "rules give": found["points"]}
            | {"server paid": found.get("paid"), "note": _note(found)}
            for found in report["settlements"]
        )
        print_table(("deal", "seq", "rules give", "server paid", "note"), rows)


def _note(settlement: Report) -> str:
    notes = {
        "differs": settlement.get("paid", settlement["points"]) != settlement["points"],
        f"seat {settlement.get('quit')} quit": "quit" in settlement,
        "void": settlement.get("void"),
        "time ran out": settlement.get("expired"),
        **{f"{name} {sum(settlement.get(name, ())):,}": any(settlement.get(name, ())) for name in CHARGES},
        put_right_in_words(settlement): "put_right" in settlement,
    }
    return ", ".join(note for note, holds in notes.items() if holds)
