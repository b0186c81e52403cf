"""Printing the house's share, with only the parts and columns that a room uses."""

from collections.abc import Mapping, Sequence
from typing import Any

# Each part's sign in the house's share.
PARTS = {"tax": 1, "fee": 1, "prizes": -1, "grants": -1}


def house_line(share: Mapping[str, Any]) -> str:
    parts = [f"{name} {sign * share[name]:+,}" for name, sign in PARTS.items() if share[name]]
    apart = f" ({', '.join(parts)}, the rest {share['rest']:+,})" if parts else ""
    return f"House: {share['house']:+,}{apart}"


def used_columns(columns: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> list[str]:
    return [name for name in columns if name not in PARTS or any(row[name] for row in rows)]
