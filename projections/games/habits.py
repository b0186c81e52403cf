"""How the players and the shuffle of a simulated match behave: skill, cheating and bias."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeVar

Shuffled = TypeVar("Shuffled")

BEST_OF = 3


class Skill(NamedTuple):
    """An honest player's ways, each as a chance."""

    # Of a move picked at random.
    careless: float = 0.0
    # Of the safe move: a discard that is already on the table, or a pass.
    careful: float = 0.0
    # Of leaving a whole deal to the server's bot (托管), which passes, or throws what it draws.
    away: float = 0.0


class Cheat(NamedTuple):
    """Seat `giver` sees `taker`'s hand, and uses it at the share `rate` of its chances."""

    signal: str
    giver: int
    taker: int
    rate: float


@dataclass(frozen=True, slots=True)
class Habits:
    skills: tuple[Skill, ...] = (Skill(),) * 4
    cheats: tuple[Cheat, ...] = ()
    # The seats for which the best of three shuffles is dealt.
    favoured: tuple[int, ...] = ()
    # Whether the pieces are dealt much as the last deal left them (不洗牌).
    unshuffled: bool = False

    def away(self, random: Random) -> list[int]:
        """The seats that leave this deal to the server's bot."""
        return [seat for seat, skill in enumerate(self.skills) if random.random() < skill.away]

    def taker(self, random: Random, signal: str, giver: int) -> int | None:
        """The seat that `giver` helps at this move, if any."""
        for cheat in self.cheats:
            if (cheat.signal, cheat.giver) == (signal, giver) and random.random() < cheat.rate:
                return cheat.taker
        return None

    def best(self, shuffle: Callable[[], Shuffled], worth: Callable[[Shuffled, int], float]) -> Shuffled:
        """A shuffle, or the best of three by what each is worth to the favoured seats."""
        if not self.favoured:
            return shuffle()
        tries = [shuffle() for _ in range(BEST_OF)]
        return max(tries, key=lambda tried: sum(worth(tried, seat) for seat in self.favoured))

    def shuffled(self, random: Random, pieces: Sequence[str]) -> list[str]:
        """Pieces that lie in order, mixed. An unshuffled pack is only cut, into packets of up to three."""
        if not self.unshuffled:
            return random.sample(pieces, len(pieces))
        packets, start = [], 0
        while start < len(pieces):
            packets.append(pieces[start : (start := start + random.randint(1, 3))])
        random.shuffle(packets)
        return [piece for packet in packets for piece in packet]
