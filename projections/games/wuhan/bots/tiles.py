"""The bots' own families of tiles, and the tiles that an indicator makes special."""

from collections.abc import Iterable

from events.games.wuhan.tiles import TILES

COPIES = 4
HAND_SIZE = 13
SUITED = (TILES[:9], TILES[9:18], TILES[18:27])
HONOURS = frozenset("ESWNFP")
EYES = frozenset(number + suit for number in "258" for suit in "mps")
RUNS = tuple(run for suit in SUITED for run in zip(suit, suit[1:], suit[2:], strict=False))
PLACE = {tile: place for place, tile in enumerate(TILES)}


def in_order(tiles: Iterable[str]) -> list[str]:
    return sorted(tiles, key=PLACE.__getitem__)


def special_tiles(indicator: str, kong_tiles: str) -> tuple[str, tuple[str, ...]]:
    """The wild, and the tiles that are set aside as red."""
    honours = "ESWNP" if kong_tiles == "red_green" else "ESWNFP"
    following = {
        tile: after
        for ring in (*SUITED, honours)
        for tile, after in zip(ring, (*ring[1:], ring[0]), strict=True)
    }
    wild = following.get(indicator, following["N"])
    if kong_tiles != "skins":
        return wild, ("C", "F") if kong_tiles == "red_green" else ("C",)
    before = {after: tile for tile, after in following.items()}
    return wild, ("C", before[before[wild]], before[wild])
