"""`paipu verify`: replay records and report on each match, with no database."""

import gc
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import cache

import click
import msgspec

from events.files.readers import ReadOptions
from events.files.shares import Input
from events.languages import Language, said
from events.model.malformed import printable
from service.cli.bundles import proven_bundles, refusing_bundles
from service.cli.offline_flags import jobs_option, json_option
from service.cli.progress import progress
from service.cli.reading_flags import option_flags, option_pair, reading_flags
from service.usecases.verify import Opening, Report, size_of_files, verify_input, verify_records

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
        "hint": "Hint: {spared:,} of {findings:,} findings{part} would go away under {flag}; "
        "`paipu infer` fits every option.",
        "contradicted": "{pair}, though the records give another value",
        "part": " in the first {matches:,} matches",
    },
    "zh": {
        "finding": "{match} 序号 {seq}：{code}（{rule}）：{message}",
        "gap": "{match}：缺少序号 {seq}，回放到此为止",
        "in_deal": "{match}：记录在一局中途中断",
        "unchecked": "{match}：未能核对：{what}",
        "holds": "{match}：证据成立：{events} 条事件，即截至 {at} 封存的全部（来源 {origin}，树大小 {size}）",
        "unsealed": "{match}：证据包称另有 {more} 条尚未封存（此数未经签名）",
        "summary": "{matches} 场：无误 {clean}，有误 {faulty}，不完整 {incomplete}；问题 {findings} 处",
        "hint": "提示：{part}{findings:,} 处问题中，有 {spared:,} 处在 {flag} 下会消失；"
        "`paipu infer` 可推断全部选项。",
        "contradicted": "{pair}（与牌谱所记不同）",
        "part": "前 {matches:,} 场对局的 ",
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
@jobs_option
@reading_flags
def command(
    files: tuple[str, ...],
    as_json: bool,
    language: Language,
    key: str | None,
    jobs: int,
    reading: ReadOptions,
) -> None:
    """Check records against the rules, with no database.

    FILE is a record, plain or in gzip, zstd or zip; a folder of them; or - for standard input.
    With --key it is an evidence bundle, whose proofs are checked before the rules.
    Exits 0 if no match is faulty, 1 if one is, and 2 if any input is malformed or a bundle doesn't hold.
    """
    # Replay makes millions of short-lived tuples and next to no cycles.
    gc.freeze()
    gc.set_threshold(200_000)
    opening = Opening()
    with ExitStack() as held:
        if key is None:
            reports = _read_and_verify(files, reading, language, jobs, opening, held)
        elif reading.game_options:
            raise click.UsageError("--option: evidence is checked under the options that it holds")
        else:
            reports = _prove_and_verify(files, key, as_json, language)
        if as_json:
            _print_json(opening.note(reports))
        else:
            _print_plain(opening.note(reports), language)
    if opening.faulty:
        _print_hint(opening, WORDS[language])
    # Python would look through all that is left for cycles as it exits.
    gc.freeze()
    if opening.faulty:
        raise SystemExit(1)


def _read_and_verify(
    files: tuple[str, ...],
    reading: ReadOptions,
    language: Language,
    jobs: int,
    opening: Opening,
    held: ExitStack,
) -> Iterator[Report]:
    size = size_of_files(files)
    with refusing_bundles(files), progress("Verifying", size) as advance:
        say_once = cache(lambda notice: advance.say(printable(said(notice, language))))
        source = held.enter_context(Input(files, reading, say_once, advance))
        return held.enter_context(verify_input(source, language, jobs, opening, rereadable=size is not None))


def _prove_and_verify(
    files: tuple[str, ...], key: str, as_json: bool, language: Language
) -> Iterator[Report]:
    bundles, words = proven_bundles(files, key), WORDS[language]
    reports = verify_records(lambda: (bundle.events for bundle in bundles), language)
    for bundle in bundles:
        facts = {"match": bundle.match, "events": len(bundle.events.events), "at": bundle.sealed_at}
        click.echo(printable(words["holds"].format(**facts, **bundle.checkpoint._asdict())), err=as_json)
        if bundle.unsealed:
            click.echo(printable(words["unsealed"].format(**facts, more=bundle.unsealed)), err=as_json)
    return reports


def _print_hint(opening: Opening, words: dict[str, str]) -> None:
    sys.stdout.flush()
    if hint := opening.hint():
        part = "" if opening.is_whole else words["part"].format(matches=hint.matches)
        flag = option_flags({hint.option: hint.value})
        if hint.contradicted:
            flag = words["contradicted"].format(pair=option_pair(hint.option, hint.value))
        click.echo(words["hint"].format(part=part, flag=flag, **hint._asdict()), err=True)


def _print_json(reports: Iterable[Report]) -> None:
    for report in reports:
        sys.stdout.buffer.write(msgspec.json.encode(report) + b"\n")


def _print_plain(reports: Iterable[Report], language: Language) -> None:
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
