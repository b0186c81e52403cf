"""Inferring the options that a room's records were played under."""
