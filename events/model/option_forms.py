"""A game's options described for people: the data of the console's form, and the docs' table."""

import json
from collections.abc import Iterable, Mapping
from importlib import import_module
from typing import Any

from events.languages import Language
from events.model.options import HallOptions, Option, declared


def options_of(game: str) -> type[HallOptions]:
    options: type[HallOptions] = import_module(f"events.games.{game}.options").Options
    return options


def option_form(game: str, language: Language) -> list[dict[str, Any]]:
    """Each option as JSON values. `default` is the one in force when a record gives no options."""
    options = options_of(game)
    defaults = options.in_force(None).as_json()
    return [_field(each, defaults[each.name], language) for each in declared(options).values()]


def worded_options(game: str, values: Mapping[str, Any], language: Language) -> list[dict[str, Any]]:
    """A match's options in words, each with its rule. Those that are None are left out."""
    return [
        {
            "name": name,
            "label": each.label.say(language),
            "value": each.worded(values[name]).say(language),
            "rule": each.rule,
        }
        for name, each in declared(options_of(game)).items()
        if values.get(name) is not None
    ]


def _field(option: Option, default: Any, language: Language) -> dict[str, Any]:
    field = {
        "name": option.name,
        "label": option.label.say(language),
        "rule": option.rule,
        "bears_on": option.bears_on,
        "kind": option.kind,
        "default": default,
        "derived": option.derived and option.derived.say(language),
    }
    if option.kind == "choice":
        values = [{"value": value, "label": words.say(language)} for value, words in option.values.items()]
        return {**field, "values": values}
    if option.kind == "flag":
        return field
    return {**field, "least": option.least, "most": option.most, "count": option.count}


def option_table(options: Iterable[Option]) -> str:
    """The Markdown table that a rule page must hold."""
    rows = [("option", "meaning", "values", "default", "rule"), ("---",) * 5]
    for each in options:
        default = each.derived or _code(each.default)
        rows.append((_code(each.name), f"{each.label} ({each.label.zh})", _values(each), default, each.rule))
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def _values(option: Option) -> str:
    if option.kind in ("choice", "flag"):
        return ", ".join(map(_code, option.values or (True, False)))
    limits = f"{option.least:,} to {option.most:,}"
    return limits if option.kind == "number" else f"{option.count} integers, each {limits}"


def _code(value: Any) -> str:
    return f"`{value if isinstance(value, str) else json.dumps(value)}`"
