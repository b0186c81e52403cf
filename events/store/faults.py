"""Something that `paipu check` found wrong with the store."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Fault:
    kind: str
    message: str
    match: str | None = None
