"""The titles and texts of Guandan's rules."""

from projections.games.guandan.words.rules.play import PLAY
from projections.games.guandan.words.rules.points import POINTS

RULES = (*PLAY, *POINTS)
