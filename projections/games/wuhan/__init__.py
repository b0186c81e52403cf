"""Wuhan Mahjong (武汉麻将): its rules, its table and its bots."""

from projections.games.wuhan.game import Wuhan

GAME = Wuhan()
