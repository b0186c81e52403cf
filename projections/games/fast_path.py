"""Whether a game's fast path may run at a table.

A fast path is a second, quicker copy of the rules for moves that are plainly legal. `Table.replay` uses
it and `Table.apply` never does. It lists the options of play that it was written for, so a new one,
or a new value of one, sends every move the plain way until somebody adds it to that list.
"""

from collections.abc import Callable, Collection, Mapping
from functools import lru_cache

from events.model.options import HallOptions

# By option, the values that a fast path is right under.
Listed = Mapping[str, Collection[object] | None]
ANY_VALUE = None


def runs_under(listed: Listed) -> Callable[[HallOptions], bool]:
    """A test that every option that bears on play is at its default, or is listed with its value."""

    @lru_cache(maxsize=2048)
    def may_run(options: HallOptions) -> bool:
        of_play = [each.name for each in options.changed() if each.bears_on != "scoring"]
        values = ((listed.get(name, ()), getattr(options, name)) for name in of_play)
        return all(known is None or value in known for known, value in values)

    return may_run
