"""How an error shows a bad value, and the valid word that was most likely meant."""

import json
import math
from difflib import get_close_matches
from functools import lru_cache

from events.model.malformed import printable

_LONGEST_SHOWN = 40


def shown(value: object) -> str:
    """A value as JSON writes it, cut short, and safe to print."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    if isinstance(value, str):
        return f'"{clipped(value)}"'
    if isinstance(value, float) and math.isinf(value):
        return "a number too large to hold"
    return clipped(json.dumps(value, default=str))


def clipped(text: str) -> str:
    return printable(text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…")


def unknown(noun: str, word: str, words: tuple[str, ...], form: str | None = None) -> str:
    """The sentence for a word that is not among `words`; `form` describes them if they are many."""
    if meant := nearest(word[:_LONGEST_SHOWN], words):
        return f'unknown {noun} {shown(word)}; did you mean "{meant}"?'
    return f"unknown {noun} {shown(word)}; expected {form or one_of(words)}"


def one_of(words: tuple[object, ...]) -> str:
    return "one of " + ", ".join(map(str, words))


@lru_cache(maxsize=1024)
def nearest(word: str, words: tuple[str, ...]) -> str | None:
    by_folded = {valid.casefold(): valid for valid in words}
    folded = word.strip().casefold()
    # Cards are too short for a likeness to mean much: their usual slips are "10" for T, and rank first.
    ten = folded.replace("10", "t")
    for spelling in (folded, ten, ten[::-1]):
        if spelling in by_folded:
            return by_folded[spelling]
    close = get_close_matches(folded, by_folded, n=1, cutoff=0.7)
    return by_folded[close[0]] if close else None
