"""Claiming work, waking the workers, and the backlog."""
