"""Printing the first rows of a list, and saying when there are more."""

from collections.abc import Mapping, Sequence
from datetime import datetime, tzinfo
from typing import Any

from service.cli.printing import print_json, print_line, print_table


def print_list(
    columns: Sequence[str],
    rows: Sequence[Mapping[str, Any]],
    limit: int | None,
    as_json: bool,
    *,
    beside: Mapping[str, Any] | None = None,
    zone: tzinfo | None = None,
    empty: str = "Nothing was found.",
) -> None:
    """`rows` were read with one more than `limit`. A person reads times in `zone`; JSON has `beside` too."""
    shown = [{name: value for name, value in row.items() if name != "no"} for row in rows[:limit]]
    more = len(rows) > len(shown)
    if as_json:
        print_json({**(beside or {}), "items": shown, "more": more})
    elif not shown:
        print_line(empty)
    else:
        print_table(columns, ({name: _local(row[name], zone) for name in columns} for row in shown))
        if more:
            print_line(f"These are the first {len(shown):,}; --limit shows more.")


def _local(value: Any, zone: tzinfo | None) -> Any:
    return value.astimezone(zone) if zone and isinstance(value, datetime) else value
