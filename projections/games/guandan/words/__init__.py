"""Guandan's catalogue of sentences."""

from projections.games.catalogue import Catalogue
from projections.games.guandan.words.findings import FINDINGS
from projections.games.guandan.words.names import WORDINGS
from projections.games.guandan.words.play import PLAY
from projections.games.guandan.words.score import SCORE

WORDS = Catalogue({**FINDINGS, **PLAY, **SCORE}, WORDINGS)
