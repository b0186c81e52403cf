"""Where `Options` used to be, for `choices.py`."""

from events.games.wuhan.options import Options

__all__ = ["Options"]
