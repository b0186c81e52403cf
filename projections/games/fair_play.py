"""What a game tells the checks on fair play: the luck of each deal, and the choices that could be favours."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from events.languages import Sentence
from events.model.types import Event

# The chance of each count, from 0 up.
Law = tuple[float, ...]

MOST_FAVOURS = 8
SITUATIONS = 128


class Luck(NamedTuple):
    """How much of a prize one seat got in one deal, or with no seat the whole table."""

    seat: int | None
    prize: str
    amount: int
    law: Law
    # For a prize drawn piece by piece: how many draws there were. `law` is then that of the average one.
    draws: int | None = None


@dataclass(frozen=True, slots=True)
class Prize:
    name: Sentence
    # What its holder got, to follow the holder's name; it takes `observed`.
    got: Sentence


@dataclass(frozen=True, slots=True)
class Favour:
    """One way in which a move can help another player."""

    signal: str
    name: str
    # How many seats after the giver the taker may sit.
    apart: tuple[int, ...]
    # It takes `giver`, `taker`, `chances` and `favours`.
    counted: Sentence


class Choice(NamedTuple):
    """A move at which `giver` had the chance of doing `taker` a favour."""

    seq: int
    # Its place in `FairPlay.favours`.
    favour: int
    giver: int
    taker: int
    done: bool
    # Below `SITUATIONS`. Honest players do the favour about equally often in choices that share it.
    situation: int
    # True where it would be no help to the giver's side: such a choice only shows what is usual.
    control: bool = False


@dataclass(frozen=True, slots=True)
class FairPlay:
    """Each function plays one deal's events, from its `dealt` up to the next, on the table given."""

    prizes: Mapping[str, Prize]
    luck: Callable[[Any, Sequence[Event]], list[Luck]]
    # At most `MOST_FAVOURS`. Stored tallies go by their order.
    favours: Sequence[Favour]
    choices: Callable[[Any, Sequence[Event]], Iterable[Choice]]


@cache
def fair_play_of(game: str) -> FairPlay:
    """From `luck.py` and `choices.py` in the game's folder."""
    luck, choices = (import_module(f"{__package__}.{game}.{name}") for name in ("luck", "choices"))
    return FairPlay(luck.PRIZES, luck.luck_of, choices.FAVOURS, choices.choices_in)
