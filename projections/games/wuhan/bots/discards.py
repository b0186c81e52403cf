"""The discards of players who are weak, careful or away, and of those who feed a friend."""

from random import Random

from events.games.wuhan.tiles import RED
from projections.games.habits import Habits
from projections.games.wuhan.bots.board import Board
from projections.games.wuhan.bots.hands import within_reach
from projections.games.wuhan.bots.tactics import choose_chow


def habitual_discard(board: Board, seat: int, habits: Habits, random: Random, away: bool) -> str | None:
    """The tile that the seat throws in place of its least useful one, if any."""
    tiles = [tile for tile in board.places[seat].hand if not board.is_special(tile)]
    if away or not tiles:
        return tiles[-1] if tiles else None
    taker, skill = habits.taker(random, "feeding", seat), habits.skills[seat]
    if taker is not None and (gift := _gift(board, seat, taker, tiles)):
        return gift
    if random.random() < skill.careful and (safe := [tile for tile in tiles if tile in board.thrown]):
        return random.choice(safe)
    return random.choice(tiles) if random.random() < skill.careless else None


def _gift(board: Board, seat: int, taker: int, tiles: list[str]) -> str | None:
    """A tile that the taker wins on, or else one that it can claim."""
    place = board.places[taker]
    if place.fed_by and RED not in place.hand and within_reach(place.hand, place.melded, board.wild, 1):
        for tile in tiles:
            if board.wins_on(taker, tile):
                return tile
    barred, follows = (board.wild, *board.reds), taker == (seat + 1) % 4
    for tile in tiles:
        if place.hand.count(tile) > 1 or (follows and choose_chow(place.hand, tile, barred, opened=False)):
            return tile
    return None
