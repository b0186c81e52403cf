"""Setting, erasing and listing players' display names."""

from events.languages import Sentence
from events.model.ids import is_one_line
from events.refusals import Invalid
from projections.matches import names
from projections.matches.names import MAX_NAME_LENGTH
from service.usecases.caller import Caller

__all__ = ["MAX_NAME_LENGTH", "erase_name", "list_names", "set_name"]

BAD_NAME = Sentence(
    f"name: expected 1 to {MAX_NAME_LENGTH} characters, not blank, with no control characters",
    f"name：须为 1 至 {MAX_NAME_LENGTH} 个字符，不能为空，也不能含有控制字符",
)


def set_name(caller: Caller, player: str, name: str) -> None:
    if not (name.strip() and len(name) <= MAX_NAME_LENGTH and is_one_line(name)):
        raise Invalid(BAD_NAME, field="name")
    with caller.database.connection() as connection:
        names.set_name(connection, player, name)


def erase_name(caller: Caller, player: str) -> bool:
    """Whether the player had one."""
    with caller.database.connection() as connection:
        return names.erase_name(connection, player)


def list_names(
    caller: Caller, start: str, after: tuple[str, str] | None, limit: int
) -> list[tuple[str, str, str]]:
    """The folded name, id and name of each player of the key's rooms whose name begins with `start`."""
    with caller.database.connection() as connection:
        return names.list_names(connection, start, caller.key.rooms, after, limit)
