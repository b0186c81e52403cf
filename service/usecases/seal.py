"""The seal's checkpoints, proofs between them, and a match's evidence."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from events.refusals import Conflict, Unavailable
from events.seal import sealer
from events.seal.bundle import Bundle
from events.seal.consistency import consistency, latest
from events.seal.due_runs import hurry
from events.seal.evidence import evidence
from service.usecases.caller import Caller
from service.usecases.hidden_cards import showing_cards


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


def match_evidence(caller: Caller, match: str) -> Bundle:
    """What is sealed so far. Whatever is not will be in a few seconds."""
    try:
        with showing_cards(caller, match, "evidence", whole=True) as showing:
            bundle = evidence(showing.connection, showing.match)
            showing.lines = bundle.events
            showing.through = max((leaf.last for leaf in bundle.event_leaves), default=1)
    except Conflict:
        _seal_soon(caller, match)
        raise
    if bundle.unsealed:
        _seal_soon(caller, match)
    return bundle


def _seal_soon(caller: Caller, match: str) -> None:
    # A store that can only be read still gives its evidence.
    with suppress(Unavailable), caller.database.connection() as connection:
        hurry(connection, caller.match(connection, match, or_code=True).no)
