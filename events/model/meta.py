"""The limits on `meta`, the one field that has no shape of its own."""

from contextlib import suppress
from typing import Any

from msgspec.json import encode

from events.model.limits import MAX_META_BYTES, MAX_META_DEPTH

# Each level takes two brackets, so a `meta` of this many bytes is within both limits.
_SURELY_FITS = 2 * MAX_META_DEPTH


def all_fit(metas: list[dict[str, Any]]) -> bool:
    with suppress(RecursionError):
        # Most are small and flat, which one text of them all shows.
        text = encode(metas)
        flat = text.find(b"[", 1) < 0 and text.count(b"{") == len(metas)
        if flat and len(text) <= MAX_META_BYTES:
            return True
        if all(map(_SURELY_FITS.__ge__, map(len, map(encode, metas)))):
            return True
    return all(map(meta_fits, metas))


def meta_fits(meta: dict[str, Any]) -> bool:
    """Whether a `meta` made of JSON values is within both limits."""
    try:
        text = encode(meta)
    except RecursionError:
        return False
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
