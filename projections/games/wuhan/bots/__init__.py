"""Seeded bots that play Wuhan Mahjong, and can plant faults."""
