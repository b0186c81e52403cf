"""Wuhan Mahjong's tiles and events."""
