"""Posting has moved to `workers.ledger.posting`."""

from workers.ledger.posting import post, post_in_lots

__all__ = ["post", "post_in_lots"]
