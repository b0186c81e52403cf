"""`paipu verify`: replay records and report on each match, with no database."""

import gc
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

import click
import msgspec

from events.files.readers import ReadOptions, read_files
from events.languages import Language
from events.model.batch import Batch
from events.model.malformed import printable
from projections.replay.report import Report
from projections.replay.verifier import verify
from service.cli.bundles import proven_bundles, refusing_bundles
from service.cli.flags import json_option
from service.cli.progress import progress
from service.cli.reading_flags import reading_flags

WORDS = {
    "en": {
        "finding": "{match} seq {seq}: {code} ({rule}): {message}",
        "gap": "{match}: seq {seq} is missing, so replay stops there",
        "in_deal": "{match}: the record stops inside a deal",
        "unchecked": "{match}: not checked: {what}",
        "holds": "{match}: the evidence holds: {events} events, all that was sealed by {at} "
        "(origin {origin}, size {size})",
        "unsealed": "{match}: the bundle says, unsigned, that {more} more were not sealed yet",
        "summary": "{matches}: {clean} clean, {faulty} faulty, {incomplete} incomplete; {findings}",
    },
    "zh": {
        "finding": "{match} 序号 {seq}：{code}（{rule}）：{message}",
        "gap": "{match}：缺少序号 {seq}，回放到此为止",
        "in_deal": "{match}：记录在一局中途中断",
        "unchecked": "{match}：未能核对：{what}",
        "holds": "{match}：证据成立：{events} 条事件，即截至 {at} 封存的全部（来源 {origin}，树大小 {size}）",
        "unsealed": "{match}：证据包称另有 {more} 条尚未封存（此数未经签名）",
        "summary": "{matches} 场：无误 {clean}，有误 {faulty}，不完整 {incomplete}；问题 {findings} 处",
    },
}


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@json_option
@click.option(
    "--lang",
    "language",
    type=click.Choice(list(WORDS)),
    default="en",
    show_default=True,
    help="The language of the findings.",
)
@click.option(
    "--key",
    metavar="PUBLIC_KEY",
    help="Check evidence bundles against the seal's public key, given as it is or in a file.",
)
@reading_flags
def command(
    files: tuple[str, ...], as_json: bool, language: Language, key: str | None, reading: ReadOptions
) -> None:
    """Check records against the rules, with no database.

    FILE is a record, an archive or a folder of them, or - for standard input.
    With --key it is an evidence bundle, whose proofs are checked before the rules.
    Exits 0 if no match is faulty, 1 if one is, and 2 if any input is malformed or a bundle doesn't hold.
    """
    # Replay makes millions of short-lived tuples and next to no cycles.
    gc.freeze()
    gc.set_threshold(200_000)
    if key is None:
        reports = _read_and_verify(files, reading, language)
    else:
        reports = _prove_and_verify(files, key, as_json, language)
    verdicts = _print_json(reports) if as_json else _print_plain(reports, language)
    if verdicts["faulty"]:
        raise SystemExit(1)


def _read_and_verify(files: tuple[str, ...], reading: ReadOptions, language: Language) -> Iterator[Report]:
    size = sum(map(os.path.getsize, files)) if all(map(os.path.isfile, files)) else None
    rereadable = size is not None and not any(file == "-" or file.startswith("/dev/") for file in files)
    with refusing_bundles(files), progress("Verifying", size) as advance:
        say_once = cache(lambda notice: advance.say(printable(notice)))

        def read() -> Iterator[Batch]:
            advance.reach(0)
            return read_files(files, reading, say_once, advance)

        return verify(read(), language, again=read if rereadable else None)


def _prove_and_verify(
    files: tuple[str, ...], key: str, as_json: bool, language: Language
) -> Iterator[Report]:
    bundles, words = proven_bundles(files, key), WORDS[language]
    reports = verify([bundle.events for bundle in bundles], language)
    for bundle in bundles:
        facts = {"match": bundle.match, "events": len(bundle.events.events), "at": bundle.sealed_at}
        click.echo(printable(words["holds"].format(**facts, **bundle.checkpoint._asdict())), err=as_json)
        if bundle.unsealed:
            click.echo(printable(words["unsealed"].format(**facts, more=bundle.unsealed)), err=as_json)
    return reports


def _print_json(reports: Iterable[Report]) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    for report in reports:
        verdicts[report["verdict"]] += 1
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")
    return verdicts


def _print_plain(reports: Iterable[Report], language: Language) -> Counter[str]:
    verdicts: Counter[str] = Counter()
    findings = 0
    for report in reports:
        verdicts[report["verdict"]] += 1
        findings += len(report["findings"])
        for line in _lines(report, WORDS[language]):
            print(printable(line))
    matches = verdicts.total()
    counts = {verdict: f"{verdicts[verdict]:,}" for verdict in ("clean", "faulty", "incomplete")}
    counts |= {"matches": f"{matches:,}", "findings": f"{findings:,}"}
    if language == "en":
        counts["matches"] += " match" if matches == 1 else " matches"
        counts["findings"] += " finding" if findings == 1 else " findings"
    print(WORDS[language]["summary"].format(**counts))
    return verdicts


def _lines(report: Report, words: dict[str, str]) -> Iterator[str]:
    match = report["match"]
    for finding in report["findings"]:
        yield words["finding"].format(match=match, **finding)
    if "missing_seq" in report:
        yield words["gap"].format(match=match, seq=report["missing_seq"])
    elif report["verdict"] == "incomplete":
        yield words["in_deal"].format(match=match)
    for what in report["unchecked"]:
        yield words["unchecked"].format(match=match, what=what)
