"""The players of a simulated hall: their skill, who sits with whom, and the cheats and bias planted."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, get_args

from events.model.types import SEATS
from projections.games.fair_play import fair_play_of
from projections.games.habits import Cheat, Habits, Skill

Bias = Literal["player", "table", "unshuffled"]
BIASES: tuple[Bias, ...] = get_args(Bias)

# Each player has one of these: ordinary, weak, very weak, careful, very careful, and often away.
SKILLS = (
    Skill(0.05, 0.05, 0.01),
    Skill(0.3, 0.0, 0.01),
    Skill(0.7, 0.0, 0.01),
    Skill(0.0, 0.3, 0.01),
    Skill(0.0, 0.7, 0.01),
    Skill(0.1, 0.1, 0.25),
)
# With so many honest players, the last four are two couples of friends. Each couple always sits together,
# this many seats apart.
FRIENDS_FROM = 8
FRIENDS_APART = (1, 2)


@dataclass(frozen=True, slots=True)
class Cast:
    """Players of mixed skill and fair shuffles, but for what is planted."""

    # A signal for each cheating pair: the first player helps the second, the third the fourth, and so on.
    cheats: tuple[str, ...] = ()
    # The share of its chances that a cheat takes.
    rate: float = 1.0
    # The best of three shuffles for the first player or for the table, or a pack that is hardly shuffled.
    bias: Bias | None = None
    # The share of matches in which a cheating pair is seated together on purpose.
    together: float = 0.4


def signals_of(game: str) -> dict[str, tuple[int, ...]]:
    """Each way to cheat at a game, and how many seats apart the two may sit for it."""
    return {favour.signal: favour.apart for favour in fair_play_of(game).favours}


class Seating:
    def __init__(self, cast: Cast, players: Sequence[str], random: Random) -> None:
        self.cast, self.players, self.random = cast, players, random
        self.skills = dict(zip(players, random.choices(SKILLS, k=len(players)), strict=True))
        self.cheats = list(zip(cast.cheats, players[::2], players[1::2], strict=False))
        has_friends = len(players) - 2 * len(cast.cheats) >= FRIENDS_FROM
        self.loners = players[:-4] if has_friends else players
        couples = zip(players[-4::2], players[-3::2], FRIENDS_APART, strict=True)
        self.couples = list(couples) if has_friends else []

    def table(self, game: str) -> tuple[list[str], Habits]:
        """Who plays the next match, by seat, and how."""
        signals = signals_of(game)
        seated = self._seated(signals)
        cheats = [
            Cheat(signal, seated.index(giver), seated.index(taker), self.cast.rate)
            for signal, giver, taker in self.cheats
            if giver in seated and taker in seated
        ]
        bias = self.cast.bias
        favoured = [
            s for s in SEATS if bias == "table" or (bias == "player" and seated[s] == self.players[0])
        ]
        skills = tuple(self.skills[player] for player in seated)
        return seated, Habits(skills, tuple(cheats), tuple(favoured), bias == "unshuffled")

    def _seated(self, signals: dict[str, tuple[int, ...]]) -> list[str]:
        random = self.random
        cheats = [cheat for cheat in self.cheats if cheat[0] in signals]
        if cheats and random.random() < self.cast.together:
            signal, first, second = random.choice(cheats)
            apart = random.choice(signals[signal])
        elif random.random() < 4 * len(self.couples) / len(self.players):
            first, second, apart = random.choice(self.couples)
        else:
            return random.sample(self.loners, len(SEATS))
        seated = [first, *[p for p in random.sample(self.loners, len(SEATS)) if p not in (first, second)][:2]]
        seated.insert(apart, second)
        turned = random.choice(SEATS)
        return seated[turned:] + seated[:turned]
