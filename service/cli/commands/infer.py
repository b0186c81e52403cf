"""`paipu infer`: the options that records were played under."""

import gc
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from events.files.readers import ReadOptions, read_files
from events.games import GAME_NAMES
from events.languages import LANGUAGES, Language, Sentence, said
from events.model.malformed import printable
from service.cli import Failure
from service.cli.flags import data_option, jobs_option, json_option
from service.cli.inference_lines import inference_lines
from service.cli.printing import print_json, print_line
from service.cli.progress import progress
from service.cli.reading_flags import reading_flags
from service.usecases.infer import infer_records
from service.usecases.verify import size_of_files

_FAILED = Sentence("the options could not be inferred: the log has the cause", "未能推断出选项：原因见日志")
_SET_ASIDE = Sentence("Matches not read, since they are set aside: {:,}.", "有 {:,} 场对局已被搁置，未读取。")


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1)
@data_option
@json_option
@click.option("--lang", "language", type=click.Choice(LANGUAGES), default="en", show_default=True)
@click.option("--game", type=click.Choice(GAME_NAMES), help="Of a stored room, only this game's matches.")
@click.option(
    "--since", metavar="TIME", help="Of a stored room, the matches begun from this time or date on."
)
@click.option("--until", metavar="TIME", help="Of a stored room, the matches begun before this time or date.")
@jobs_option
@reading_flags
def command(
    files: tuple[str, ...],
    data: Path | None,
    as_json: bool,
    language: Language,
    game: str | None,
    since: str | None,
    until: str | None,
    jobs: int,
    reading: ReadOptions,
) -> None:
    """Find the options that records were played under.

    For each room and game: the options with the fewest findings, the evidence for them, those that the
    records can't decide, and the findings that remain. FILE is read as by `paipu verify`, with no database.
    With no FILE, --room names a stored room. Exits 1 if any finding remains, and 2 on bad input.
    """
    # Replay makes millions of short-lived tuples and next to no cycles.
    gc.freeze()
    gc.set_threshold(200_000)
    if files and (game or since or until):
        raise click.UsageError(
            "--game, --since and --until choose among a stored room's matches: give no FILE"
        )
    if files:
        results = _of_files(files, reading, language, jobs)
    elif reading.room is None or reading != ReadOptions(room=reading.room):
        raise click.UsageError(
            "give FILE..., or a stored room with --room and no --zone, --players or --option"
        )
    else:
        results = _of_stored_room(data, reading.room, game, since, until, language)
    if _print(results, as_json, language):
        raise SystemExit(1)


def _of_files(
    files: tuple[str, ...], reading: ReadOptions, language: Language, jobs: int
) -> Iterator[dict[str, Any]]:
    def batches() -> Iterator[Any]:
        with progress("Reading", size_of_files(files)) as advance:
            yield from read_files(
                files, reading, lambda text: advance.say(printable(said(text, language))), advance
            )

    return infer_records(batches(), language, jobs)


def _of_stored_room(
    data: Path | None, room: str, game: str | None, since: str | None, until: str | None, language: Language
) -> Iterator[dict[str, Any]]:
    # These load the database's driver, which files don't need.
    from service.cli.caller import operator
    from service.usecases.inferences import LEFT_OUT, finish_inference, start_inference

    with operator(data) as caller:
        inference = finish_inference(caller, start_inference(caller, room, game, since, until), language)
    if inference["status"] == "failed":
        raise Failure(_FAILED.say(language))
    if inference["set_aside"]:
        click.echo(_SET_ASIDE.fill(inference["set_aside"]).say(language), err=True)
    if inference["expired"]:
        click.echo(LEFT_OUT.fill(inference["expired"]).say(language), err=True)
    yield from inference["results"]


def _print(results: Iterable[dict[str, Any]], as_json: bool, language: Language) -> int:
    """Gives the findings that remain."""
    remaining = 0
    for place, result in enumerate(results):
        remaining += result["findings_after"]
        if as_json:
            print_json(result)
            continue
        if place:
            print_line("")
        for line in inference_lines(result):
            print_line(line.say(language))
    return remaining
