"""A match's start under other options, for scoring it anew."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec import to_builtins

from events.decode import load
from events.types import MatchStarted


def with_options(started: MatchStarted, overrides: Mapping[str, Any]) -> MatchStarted:
    """`started` with `overrides` on top of its options; None restores a default. Raises Malformed."""
    fields = to_builtins(started)
    fields["options"] = {**fields.get("options", {}), **overrides}
    return cast(MatchStarted, load(fields))
