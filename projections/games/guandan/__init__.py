"""Guandan (掼蛋)."""

from projections.games.guandan.game import Guandan

GAME = Guandan()
