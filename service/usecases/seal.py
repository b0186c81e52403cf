"""The seal's checkpoints, proofs between them, and a match's evidence."""

from pathlib import Path
from typing import Any

from events.seal import sealer
from events.seal.bundle import Bundle
from events.seal.consistency import consistency, latest
from events.seal.evidence import evidence
from service.access import open_deals
from service.usecases.caller import Caller


def latest_checkpoint(caller: Caller) -> dict[str, Any]:
    with caller.database.snapshot() as connection:
        return latest(connection)


def prove_extension(caller: Caller, older: int, newer: int | None = None) -> dict[str, Any]:
    """The checkpoint of size `newer`, by default the latest, and proof that it extends size `older`."""
    with caller.database.snapshot() as connection:
        return consistency(connection, older, newer)


def restart_seal(caller: Caller, folder: Path) -> dict[str, Any]:
    """Sign the tree as it now is, under a new origin."""
    sealer.restart(caller.database, folder)
    return latest_checkpoint(caller)


def match_evidence(caller: Caller, match: str, *, or_code: bool = False) -> Bundle:
    with caller.database.snapshot() as connection:
        found = caller.match(connection, match, or_code=or_code)
        if not caller.key.sees_open_deals:
            open_deals.guard(
                connection, caller.key, found, open_deals.last_seq(connection, found), "evidence"
            )
        bundle = evidence(connection, found)
    if caller.key.sees_open_deals:
        # Recording the look is a write, so it comes after the snapshot; the deal may have closed since.
        with caller.database.connection() as connection:
            shown = max((leaf.last for leaf in bundle.event_leaves), default=1)
            open_deals.guard(connection, caller.key, found, shown, "evidence")
    return bundle
