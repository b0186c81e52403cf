"""Dropping the play of old matches: an expiry, what keeps a match from it, and what remains."""
