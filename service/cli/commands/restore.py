"""`paipu restore`: a backup, into an empty store."""

import json
import os
from pathlib import Path
from typing import BinaryIO

import click

from events.model.malformed import printable
from service.cli.backups import archive_notice, left_to_the_archive
from service.cli.caller import restorer
from service.cli.flags import data_option, json_option
from service.cli.progress import progress
from service.runtime import settings
from service.runtime.embedded.folder import DataFolder
from service.usecases.upkeep import Restored, restore_store


@click.command()
@click.argument("file", type=click.File("rb"))
@data_option
@json_option
def command(file: BinaryIO, data: Path | None, as_json: bool) -> None:
    """Bring a backup back into an empty store; FILE may be - for standard input.

    It is all or nothing: a backup that is cut off or altered is refused, and so is a store that isn't empty.
    """
    folder = DataFolder(settings.data_folder(data))
    with progress("Restoring", os.fstat(file.fileno()).st_size or None) as advance:
        restored = restore_store(restorer(data), folder, file, advance)
    counts = {table: restored.rows[table] for table in ("matches", "events", "decisions")}
    taken_at = restored.taken_at.isoformat(timespec="seconds")
    if restored.archive_trouble:
        click.echo(
            printable(f"Warning: archived matches can't be read: {restored.archive_trouble}"), err=True
        )
    if as_json:
        origin = restored.checkpoint and restored.checkpoint.origin
        seal = {"new_origin": origin, "lost_leaves": restored.lost_leaves}
        click.echo(json.dumps({**counts, **left_to_the_archive(restored.rows), "taken_at": taken_at, **seal}))
        return
    plain = "Restored {matches:,} matches, {events:,} events and {decisions:,} decisions".format(**counts)
    click.echo(f"{plain}, as of {taken_at}.")
    if restored.rows["archive_files"]:
        click.echo(f"{archive_notice(restored.rows)} This store reads them at PAIPU_ARCHIVE_URL.")
    _tell_of_the_seal(restored)


def _tell_of_the_seal(restored: Restored) -> None:
    if restored.checkpoint is None:
        return
    if restored.lost_leaves:
        click.echo(
            f"This backup is older than the last checkpoint: {restored.lost_leaves:,} leaves are lost."
        )
    click.echo(
        f"The seal goes on under a new origin, {restored.checkpoint.origin}, "
        "since the old one may have signed more after this backup.\n"
        "The public key is the same, and earlier bundles still verify."
    )
