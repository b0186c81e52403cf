"""Posting the feed to a receiver."""
