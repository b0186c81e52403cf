"""An expiry as the API and the command show it."""

from typing import Any

import msgspec

from events.store.database import Connection
from events.store.decisions import Decision
from projections.expiry.expiry import Expiry


def describe(connection: Connection, expiry: Expiry) -> dict[str, Any]:
    work = connection.execute("SELECT done FROM expiry_work WHERE expiry = %s", [expiry.id]).fetchone()
    every: list[Decision] = [expiry.started, *expiry.steps]
    return {
        "id": expiry.id,
        "status": expiry.status,
        "before": expiry.started.before,
        "rooms": expiry.started.rooms,
        "delete_inherited": expiry.started.delete_inherited,
        "done": work and work[0],
        "dry_run": msgspec.to_builtins(expiry.dry_run),
        "result": msgspec.to_builtins(expiry.result),
        "steps": [{"step": type(step).__name__.lower(), "at": step.at, "key": step.key} for step in every],
    }
