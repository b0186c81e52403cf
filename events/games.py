"""The games that paipu knows."""

# Each name is a folder here, with its events, and one in `projections/games`, with its rules.
GAME_NAMES = ("guandan", "wuhan")
