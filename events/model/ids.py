"""What may name a match, a room or a player."""

import re
from collections.abc import Collection

from events.model.limits import MAX_ID_LENGTH

_PLAIN = r"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]"
_ID = re.compile(rf"{_PLAIN}{{1,{MAX_ID_LENGTH}}}")
_LINE = re.compile(rf"{_PLAIN}*")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None and text not in (".", "..")


def are_ids(texts: Collection[str]) -> bool:
    """`is_id` of each, and quicker for many."""
    sizes = set(map(len, texts))
    if sizes and min(sizes) > 2 and max(sizes) <= MAX_ID_LENGTH and "".join(texts).isprintable():
        return True
    return all(map(is_id, texts))


def is_one_line(text: str) -> bool:
    """Whether a name or a label is free of control characters."""
    return _LINE.fullmatch(text) is not None
