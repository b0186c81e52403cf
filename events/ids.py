"""What may name a match, a room or a player."""

import re

from events.limits import MAX_ID_LENGTH

_ID = re.compile(rf"[^\x00-\x1f\x7f-\x9f\ud800-\udfff]{{1,{MAX_ID_LENGTH}}}")


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None and text not in (".", "..")
