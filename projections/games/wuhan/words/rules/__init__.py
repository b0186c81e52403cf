"""The titles and texts of Wuhan Mahjong's rules."""

from projections.games.wuhan.words.rules.play import PLAY
from projections.games.wuhan.words.rules.points import POINTS

RULES = (*PLAY, *POINTS)
