"""The tables and feed sources that the modules of `projections` declare, found by looking."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypeVar

Declared = TypeVar("Declared")


def declared(kind: type[Declared]) -> list[Declared]:
    """Every module-level value of this class, once each."""
    return list({id(value): value for value in _values() if isinstance(value, kind)}.values())


@cache
def _values() -> list[object]:
    root = Path(__file__).parent
    paths = (path.relative_to(root).with_suffix("").parts for path in sorted(root.rglob("[a-z]*.py")))
    # The rules know nothing of the store.
    modules = (import_module(".".join((root.name, *parts))) for parts in paths if parts[0] != "games")
    return [value for module in modules for value in vars(module).values()]
