"""Making, listing and revoking keys, and listing their looks at open deals."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from msgspec.structs import asdict

from events.languages import Sentence
from events.model.ids import is_one_line
from events.refusals import Invalid
from service.access import access_log, keys
from service.access.keys import ROLES, Key, Role
from service.usecases.caller import Caller

__all__ = ["MAX_LABEL_LENGTH", "ROLES", "Role", "list_keys", "list_looks", "make_key", "revoke_key"]

MAX_LABEL_LENGTH = 200


def make_key(caller: Caller, role: Role, rooms: Collection[str] | None, label: str | None) -> tuple[Key, str]:
    """A new key and its secret, which can't be had again."""
    if label is not None and not (label and len(label) <= MAX_LABEL_LENGTH and is_one_line(label)):
        raise Invalid(
            Sentence(
                f"label: must be 1 to {MAX_LABEL_LENGTH} characters, with no control characters",
                f"label：须为 1 至 {MAX_LABEL_LENGTH} 个字符，且不含控制字符",
            ),
            field="label",
        )
    with caller.database.connection() as connection:
        made = keys.make_key(connection, role, rooms, label, by=caller.key)
    caller.wake("seal")
    return made


def list_keys(
    caller: Caller, *, revoked: bool, after: tuple[datetime, str] | None = None, limit: int | None = None
) -> list[Key]:
    with caller.database.connection() as connection:
        return keys.list_keys(connection, caller.key.rooms, after, limit, revoked=revoked)


def revoke_key(caller: Caller, key_id: str) -> None:
    with caller.database.connection() as connection:
        keys.revoke_key(connection, key_id, by=caller.key)
    caller.wake("seal")


def list_looks(
    caller: Caller, before: int | None, limit: int, *, room: str | None, match: str | None, key: str | None
) -> list[dict[str, Any]]:
    """Newest first, each with its `number` and its key's label."""
    with caller.database.connection() as connection:
        rooms = caller.key.narrowed(room)
        rows = access_log.list_looks(connection, before, limit, rooms=rooms, match=match, key=key)
        labels = keys.labels_of(connection, (look.key for _, look in rows))
    return [
        asdict(look) | {"number": number, "key_label": labels.get(look.key or "")} for number, look in rows
    ]
