"""Appending decisions to their streams. Only the workers and the service may import this."""

from events.store.decisions import record, record_all

__all__ = ["record", "record_all"]
