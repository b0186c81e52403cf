"""The limits on `meta`, the one field that has no shape of its own."""

from typing import Any

from msgspec.json import encode

from events.limits import MAX_META_BYTES, MAX_META_DEPTH


def meta_fits(meta: dict[str, Any]) -> bool:
    """Whether a `meta` made of JSON values is within both limits."""
    try:
        text = encode(meta)
    except RecursionError:
        return False
    if len(text) <= 2 * MAX_META_DEPTH:
        return True
    if len(text) > MAX_META_BYTES:
        return False
    return text.count(b"{") + text.count(b"[") <= MAX_META_DEPTH or not too_deep(meta)


def too_deep(meta: dict[str, Any]) -> bool:
    level: list[Any] = [meta]
    for _ in range(MAX_META_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, dict | list)
        ]
    return bool(level)
