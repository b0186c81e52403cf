"""`paipu backup`: the whole store and its keys, in one file."""

import json
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import click

from events.model.malformed import printable
from events.refusals import Invalid
from events.seal.folder import flush_folder
from service.cli.backups import archive_notice, left_to_the_archive
from service.cli.caller import operator
from service.cli.flags import data_option, json_option
from service.cli.progress import progress
from service.runtime import settings
from service.runtime.embedded.folder import DataFolder
from service.usecases.upkeep import MAGIC, back_up


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@data_option
@json_option
def command(file: str, data: Path | None, as_json: bool) -> None:
    """Write the database to FILE, or to standard output for -, while the service goes on.

    The file holds the seal's private key and the first operator key, so only its owner can read it.
    Exits 1, with the backup written, if the database disagrees with the seal's last checkpoint.
    """
    piped = file == "-"
    if piped and sys.stdout.isatty():
        raise click.UsageError("a backup is not text: name a file, or pipe it")
    folder = DataFolder(settings.data_folder(data))
    with _output(file) as out, operator(data) as caller, progress("Backing up") as advance:
        rows, faults = back_up(caller, folder, out, advance)
    counts = {table: rows[table] for table in ("matches", "events", "decisions")}
    plain = "Backed up {matches:,} matches, {events:,} events and {decisions:,} decisions.".format(**counts)
    if rows["archive_files"]:
        counts |= left_to_the_archive(rows)
        plain += f"\n{archive_notice(rows)} Keep a copy of that too."
    click.echo(json.dumps(counts) if as_json else plain, err=piped)
    for fault in faults:
        click.echo(printable(f"Warning: {fault.message}. Run `paipu check`."), err=True)
    if faults:
        raise SystemExit(1)


@contextmanager
def _output(file: str) -> Iterator[BinaryIO]:
    """An earlier backup of the same name stays until the new one is whole and on disk."""
    if file == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(file).resolve()
    if path.exists() and not _may_be_replaced(path):
        raise Invalid(f"{file} exists and is not a backup, so it is left alone")
    try:
        descriptor, draft = tempfile.mkstemp(".partial", f".{path.name[:50]}.", path.parent)
    except OSError as error:
        raise Invalid(f"can't write {file}: {error.strerror}") from None
    try:
        with open(descriptor, "wb") as out:
            yield out
            out.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
        flush_folder(path.parent)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _may_be_replaced(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return MAGIC.startswith(file.read(len(MAGIC)))
