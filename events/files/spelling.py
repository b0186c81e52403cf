"""What a game's spellings are made of: readers of numbers, words, lists and objects as people write them.

A speller gives the record's own spelling of a value. What it doesn't know it gives back unchanged, so that
the schemas refuse it and offer the nearest valid word.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from events.languages import Sentence
from events.model.malformed import Problem
from events.model.options import HallOptions, Option, declared

Speller = Callable[[Any], Any]

_SEPARATORS = re.compile(r"[\s,;、|]+")
_WHOLE = re.compile(r"([+-]?[0-9]{1,20})(?:\.0*)?")
_POWERED = re.compile(r"(-?)([0-9])(?:\.([0-9]{1,20}))?[eE]\+?([0-9]{1,2})")
# Dashes typed for a minus, and marks that nobody sees: emoji selectors and zero-width characters.
_LOOKALIKES = str.maketrans("−–—", "---", "\ufe0e\ufe0f\u200b\ufeff")
_UNKNOWN = frozenset({"", "?", "-", "null", "none", "unknown", "未知"})


class Ambiguous(Exception):
    """A value can't be read without a guess. The message names the fix."""

    def __init__(self, message: Sentence, needs: str | None = None) -> None:
        super().__init__(message)
        self.message, self.needs = message, needs

    def problem(self, field: str | None) -> Problem:
        return Problem(self.message, field=field, needs=self.needs)


@dataclass(frozen=True, slots=True)
class Spellings:
    """What one game adds to the readers."""

    # Other names for the game, and for its types of event.
    names: Iterable[str]
    types: Mapping[str, Iterable[str]]
    # For each field: its speller, and its other names as a sheet's header.
    fields: Mapping[str, Speller]
    headers: Mapping[str, Iterable[str]]


def plain(text: str) -> str:
    """`text` without full-width forms, invisible marks and outer spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return text.strip()


def folded(text: str) -> str:
    """`text` without case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "", plain(text).casefold())


def number(value: Any) -> Any:
    if isinstance(value, str) and (whole := _WHOLE.fullmatch(plain(value))):
        return int(whole[1])
    # 1.04E+02 is 104, but 1.04E+05 may have been rounded.
    if isinstance(value, str) and (powered := _POWERED.fullmatch(plain(value))):
        sign, first, rest, power = powered.groups("")
        if len(rest.rstrip("0")) <= int(power) <= len(rest):
            return int(sign + first + rest[: int(power)])
    if isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def word(*words: str, **others: str) -> Speller:
    """One of some words in any case. A keyword's value holds its other names, split by spaces."""
    known = {folded(name): right for right, names in others.items() for name in names.split()}
    known |= {folded(right): right for right in (*words, *others)}
    return lambda value: known.get(folded(value), value) if isinstance(value, str) else value


def flag(value: Any) -> Any:
    known = dict.fromkeys(("true", "yes", "1", "是"), True) | dict.fromkeys(("false", "no", "0", "否"), False)
    return known.get(folded(value), value) if isinstance(value, str) else value


def embedded(value: Any) -> Any:
    """The list or object that a text holds as JSON, or as Python prints it; else `value`."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    quoted = re.sub("[“”]" if '"' in value or "“" in value else "['‘’]", '"', value)
    for text in (value, quoted, re.sub(r"(?<=[\[,: ])(None|True|False)(?=\s*[,\]}])", _as_json, quoted)):
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            continue
    return value


def _as_json(constant: re.Match[str]) -> str:
    return "null" if constant[0] == "None" else constant[0].lower()


def items(value: Any) -> Any:
    """A list, from JSON or from words between spaces or commas."""
    value = embedded(value)
    if not isinstance(value, str):
        return value
    text = plain(value)
    if text[:1] + text[-1:] in ("[]", "{}", "()"):
        text = text[1:-1]
    return [item for item in _SEPARATORS.split(text) if item]


def list_of(spell: Speller) -> Speller:
    def spell_list(value: Any) -> Any:
        listed = items(value)
        return [spell(item) for item in listed] if isinstance(listed, list) else listed

    return spell_list


def pieces_of(split: Callable[[str], list[str] | None]) -> tuple[Speller, Speller]:
    """The spellers of one card or tile and of a list of them, given what reads a run such as `123m`."""

    def several(item: Any) -> list[Any]:
        return (isinstance(item, str) and split("".join(plain(item).upper().split()))) or [item]

    def spell_one(value: Any) -> Any:
        found = several(value)
        return found[0] if len(found) == 1 else value

    def spell_list(value: Any) -> Any:
        listed = items(value)
        return [piece for item in listed for piece in several(item)] if isinstance(listed, list) else listed

    return spell_one, spell_list


def hands_of(spell_hand: Speller) -> Speller:
    """Hands by seat, from JSON or between bars, semicolons, slashes or line ends. `?` is an unknown hand."""

    def spell_hands(value: Any) -> Any:
        hands = embedded(value)
        if isinstance(hands, str):
            text = plain(hands)
            hands = text.split(next((mark for mark in "|;/\n" if mark in text), ","))
        if not isinstance(hands, list):
            return hands
        return [
            None if isinstance(hand, str) and plain(hand).lower() in _UNKNOWN else spell_hand(hand)
            for hand in hands
        ]

    return spell_hands


def object_of(**spellers: Speller) -> Speller:
    """An object, from JSON or from `name=value; name=value`."""

    def spell_object(value: Any) -> Any:
        found = embedded(value)
        if isinstance(found, str):
            lead, *parts = re.split(r"([A-Za-z_]{1,40})\s*[=:]", plain(found))
            texts = (text.strip(" \n,;") for text in parts[1::2])
            pairs = {
                name.lower(): None if text == "null" else text
                for name, text in zip(parts[::2], texts, strict=True)
            }
            if pairs and not lead:
                found = pairs
        if not isinstance(found, dict):
            return found
        return {name: spellers[name](item) if name in spellers else item for name, item in found.items()}

    return spell_object


def options_in(options: type[HallOptions], **spellers: Speller) -> Speller:
    """A game's options, each as its declaration says, unless it has a speller here."""
    return object_of(**{name: _option(each) for name, each in declared(options).items()} | spellers)


def _option(option: Option) -> Speller:
    """A choice may also be written as its words, in either language."""
    if option.kind != "choice":
        return {"flag": flag, "number": number, "numbers": list_of(number)}[option.kind]
    known = {folded(name): value for value, words in option.values.items() for name in (words, words.zh)}
    known |= {folded(str(value)): value for value in option.values}
    return lambda value: known.get(folded(value), value) if isinstance(value, str) else number(value)
