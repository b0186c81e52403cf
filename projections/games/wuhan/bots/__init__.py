"""Seeded bots that play Wuhan Mahjong, and can plant faults.

They are the fold's test, so they keep their own table, know a win and price it without any of its code.
"""
