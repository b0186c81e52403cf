"""Fields and schemas for what callers send. JSON bodies also use the strict fields of `events.model`."""

import re
from typing import Any

from marshmallow import Schema, ValidationError

from events.languages import LANGUAGES, Sentence
from events.model.fields import Choice, Strict, Text, Whole, expected
from events.model.ids import is_one_line

_is_digits = re.compile(r"-?[0-9]{1,18}").fullmatch


class Number(Whole):
    """An integer in a query."""

    def read(self, value: Any) -> int:
        return super().read(int(value) if _is_digits(value) else value)


class Switch(Strict):
    """`true` or `false` in a query."""

    def read(self, value: Any) -> bool:
        if value.lower() not in ("true", "false"):
            raise expected("true or false", value)
        return bool(value.lower() == "true")

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Words(Text):
    """One line of text that is not blank, such as a name."""

    def read(self, value: Any) -> str:
        text = super().read(value)
        if not text.strip() or not is_one_line(text):
            raise ValidationError(
                Sentence("must not be blank, or hold control characters", "不能为空，也不能含有控制字符")
            )
        return text

    def json_schema(self) -> dict[str, Any]:
        controls = {"type": "string", "pattern": r"[\x00-\x1f\x7f-\x9f]|^\s*$"}
        return {**super().json_schema(), "minLength": 1, "not": controls}


def about(description: str) -> dict[str, Any]:
    """A field's `metadata`, for the OpenAPI document."""
    return {"description": description}


class LanguageQuery(Schema):
    lang = Choice(LANGUAGES, "language", load_default="en")


class PeriodQuery(Schema):
    since = Text(64, metadata=about("From this time on: RFC 3339, or a date in the room's time zone."))
    until = Text(64, metadata=about("Before this time, written in the same way."))
