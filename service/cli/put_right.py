"""What has been done about a fault since, in words."""

from collections.abc import Mapping
from typing import Any

KINDS = {"case": "dispute", "job": "re-scoring"}


def put_right_in_words(item: Mapping[str, Any]) -> str:
    """Of a match, a finding or a settlement; empty if nothing has been done."""
    if not (done := item.get("put_right")):
        return ""
    kind, _, id_ = (done["by"] or "").partition(":")
    by = f" by {KINDS.get(kind, kind)} {id_}" if id_ else ""
    return f"made void{by}" if done["void"] else f"put right{by}"


def with_put_right(text: str, item: Mapping[str, Any]) -> str:
    since = put_right_in_words(item)
    return f"{text} [{since}]" if since else text
