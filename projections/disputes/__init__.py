"""Disputes: a player's complaint, from its opening to the adjustment that settles it."""
