"""Seeded bots that play whole matches, and can plant one fault."""
