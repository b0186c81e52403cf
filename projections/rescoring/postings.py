"""A re-scoring's approval or reversal, from when it is asked for until it is posted or refused."""

from dataclasses import dataclass
from typing import Any, Literal

import msgspec

from events.languages import Sentence, said
from events.refusals import Conflict
from events.store.database import Connection

Direction = Literal["approve", "reverse"]


@dataclass(frozen=True, slots=True)
class Posting:
    step: Direction
    key: str
    # In matches. Readers of the ledger see none of them until all are done.
    total: int
    done: int
    refusal: Conflict | None


def posting_of(connection: Connection, rescoring_id: str) -> Posting | None:
    query = "SELECT step, key, total, done, refusal FROM job_postings WHERE job = %s"
    for step, key, total, done, refusal in connection.execute(query, [rescoring_id], binary=True):
        return Posting(step, key, total, done, refusal and _read_refusal(refusal))
    return None


def refusal_as_json(refusal: Conflict) -> bytes:
    return msgspec.json.encode([said(refusal.message, "en"), said(refusal.message, "zh"), refusal.facts])


def _read_refusal(stored: bytes) -> Conflict:
    en, zh, facts = msgspec.json.decode(stored, type=tuple[str, str, dict[str, Any]])
    return Conflict(Sentence(en, zh), **facts)
