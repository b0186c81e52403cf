"""Whether a hand wins, and as what (W11 to W16)."""

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct

from events.games.wuhan.options import Options
from events.games.wuhan.tiles import TILES
from projections.games.wuhan.shapes import Group, splits, wilds_for_pungs, wilds_needed
from projections.games.wuhan.tiles import BAMBOO, CHARACTERS, DOTS, EYES, HAND_SIZE, HONOURS, in_order

# Four sets and a pair (W12).
GROUPS = 5
# The patterns that lie in the tiles. The other four lie in the occasion.
HAND_PATTERNS = ("all_258", "all_honours", "all_pungs", "one_suit")


class Meld(Struct, frozen=True, array_like=True, gc=False):
    """A `chow`, `pung`, or a claimed `kong`, `added` or `concealed` one; `giver` discarded its `claimed`."""

    kind: str
    tiles: tuple[str, ...]
    giver: int | None = None
    claimed: str | None = None


@lru_cache(maxsize=1024)
def claimed_meld(kind: str, own: tuple[str, ...], giver: int, claimed: str) -> Meld:
    """Finished matches keep their winners' melds, so equal ones are one object."""
    return Meld(kind, tuple(sorted((claimed, *own))), giver, claimed)


class Reading(NamedTuple):
    patterns: tuple[str, ...]
    hard: bool


@cache
def reading_of(patterns: tuple[str, ...], hard: bool) -> Reading:
    return Reading(tuple(sorted(patterns)), hard)


def readings(
    hand: Sequence[str], melds: Sequence[Meld], wild: str, occasion: tuple[str, ...], options: Options
) -> tuple[Reading, ...]:
    """The best hard and the best soft reading of a hand with its winning tile, as far as W14 allows them."""
    wilds = hand.count(wild)
    found: tuple[Reading, ...] = ()
    for hard in (True, False) if wilds else (True,):
        tiles, free = (hand, 0) if hard else ([tile for tile in hand if tile != wild], wilds)
        patterns = _most_patterns(tiles, free, melds)
        if patterns is None:
            continue
        patterns += occasion
        if patterns and wilds > options.big_win_wilds:
            # W14 drops every big reading, but a room may allow more wilds in a small one.
            if occasion or wilds > options.small_win_wilds or not any(_read_as((), tiles, free, melds)):
                continue
            patterns = ()
        elif not patterns and wilds > options.small_win_wilds:
            continue
        found += (reading_of(patterns, hard),)
    return found


def why_no_win(
    hand: Sequence[str], melds: Sequence[Meld], wild: str, occasion: tuple[str, ...]
) -> tuple[str, str]:
    """The rule and the reason that leave a hand with no reading."""
    tiles = [tile for tile in hand if tile != wild]
    wilds = len(hand) - len(tiles)
    patterns = _most_patterns(tiles, wilds, melds)
    if patterns is not None:
        return "W14", "too_many_wilds_big" if patterns or occasion else "too_many_wilds_small"
    if _fills_the_sets(len(hand), melds) and wilds_needed(tiles)[0] <= wilds:
        return ("W16" if occasion else "W12"), "plain_pair"
    return "W12", "no_shape"


def as_read(hand: Sequence[str], melds: Sequence[Meld], wild: str, reading: Reading) -> tuple[Group, ...]:
    """The sets and pair behind `reading`; none for a hand that needs no shape and has none."""
    tiles = hand if reading.hard else [tile for tile in hand if tile != wild]
    patterns = tuple(pattern for pattern in reading.patterns if pattern in HAND_PATTERNS)
    if not _fills_the_sets(len(hand), melds):
        return ()
    return next(_read_as(patterns, tiles, len(hand) - len(tiles), melds), ())


def waits(
    hand: Sequence[str], melds: Sequence[Meld], wild: str, reds: tuple[str, ...], options: Options
) -> tuple[str, ...]:
    """The tiles that would be a legal win as an ordinary draw, whether or not a copy is left (W23)."""
    if all(meld.giver is None for meld in melds) or any(red in hand for red in reds):
        return ()
    if len(hand) + 3 * len(melds) != HAND_SIZE:
        return ()
    return _waits(tuple(sorted(hand)), tuple(melds), wild, reds, options)


def one_tile_short(hand: Sequence[str], melds: Sequence[Meld], wild: str) -> bool:
    """Whether one more wild would complete the hand, limits aside. If not, no tile would."""
    tiles = [tile for tile in hand if tile != wild]
    return _most_patterns(tiles, len(hand) - len(tiles) + 1, melds) is not None


@lru_cache(maxsize=256)
def _waits(
    hand: tuple[str, ...], melds: tuple[Meld, ...], wild: str, reds: tuple[str, ...], options: Options
) -> tuple[str, ...]:
    if not one_tile_short(hand, melds, wild):
        return ()
    return tuple(t for t in TILES if t not in reds and readings((*hand, t), melds, wild, (), options))


def _fills_the_sets(size: int, melds: Sequence[Meld]) -> bool:
    return size + 3 * len(melds) == HAND_SIZE + 1


def _most_patterns(tiles: Sequence[str], wilds: int, melds: Sequence[Meld]) -> tuple[str, ...] | None:
    """The hand's patterns at its best (W15), or None if it has neither one nor the usual shape (W12).

    Whichever of them the wilds can make one at a time, they can make in one reading.
    """
    kinds = set(tiles)
    held, chows = len(kinds), False
    for meld in melds:
        kinds.update(meld.tiles)
        chows = chows or meld.kind == "chow"
    patterns: tuple[str, ...] = (
        ("all_258",) if kinds <= EYES else ("all_honours",) if kinds <= HONOURS else ()
    )
    if _fills_the_sets(len(tiles) + wilds, melds):
        with_any_pair, with_eyes = wilds_needed(tiles)
        if with_any_pair <= wilds:
            if not chows and held + len(melds) <= GROUPS and wilds_for_pungs(tiles) <= wilds:
                patterns += ("all_pungs",)
            if _one_suit(kinds):
                patterns += ("one_suit",)
            if with_eyes <= wilds:
                return patterns
    return patterns or None


def _one_suit(kinds: set[str]) -> bool:
    return kinds <= CHARACTERS or kinds <= DOTS or kinds <= BAMBOO


def _read_as(
    patterns: tuple[str, ...], tiles: Sequence[str], wilds: int, melds: Sequence[Meld]
) -> Iterator[tuple[Group, ...]]:
    """The splits of a hand that have exactly these of the `HAND_PATTERNS`."""
    if not _fills_the_sets(len(tiles) + wilds, melds):
        return
    melded = {tile for meld in melds for tile in meld.tiles}
    chows = any(meld.kind == "chow" for meld in melds)
    for groups in splits(in_order(tiles), wilds):
        kinds = melded.union(*(group.tiles for group in groups))
        pungs = not chows and all(group.tiles[0] == group.tiles[1] for group in groups)
        holds = (kinds <= EYES, kinds <= HONOURS, pungs, _one_suit(kinds))
        found = tuple(pattern for pattern, held in zip(HAND_PATTERNS, holds, strict=True) if held)
        pair = next(group.tiles[0] for group in groups if len(group.tiles) == 2)
        if found == patterns and (found or pair in EYES):
            yield groups
