"""Guandan's cards and events."""
