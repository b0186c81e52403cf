"""Wuhan Mahjong's catalogue of sentences."""

from projections.games.catalogue import Catalogue
from projections.games.wuhan.words.findings import FINDINGS
from projections.games.wuhan.words.names import WORDINGS
from projections.games.wuhan.words.play import MOVES, WINS
from projections.games.wuhan.words.score import POINTS

WORDS = Catalogue({**FINDINGS, **MOVES, **WINS, **POINTS}, WORDINGS)
