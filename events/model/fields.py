"""The strict marshmallow fields that events are made of. Each words its errors and gives its JSON Schema."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, ClassVar

import msgspec
from marshmallow import EXCLUDE, Schema, ValidationError, fields, post_load, validates_schema

from events.languages import Sentence
from events.model import limits
from events.model.hints import noun_of, one_of, shown, unknown
from events.model.ids import is_id
from events.model.meta import meta_fits, too_deep

_SURROGATE = re.compile("[\ud800-\udfff]")
_HALF_A_CHARACTER = Sentence(
    "holds half of a surrogate pair, which is not a character", "含有不成对的代理码元，不是有效字符"
)
_ABSENT = {
    "required": Sentence("is missing", "缺少此字段"),
    "null": Sentence("must not be null", "不能为 null"),
}
_AN_OBJECT = Sentence("an object", "对象")


class Strict(fields.Field[Any]):
    """A field that converts nothing: "1", 1.0 and true are not 1."""

    def make_error(self, key: str, **kwargs: Any) -> ValidationError:
        # marshmallow would format the message, which leaves only its English.
        return ValidationError(_ABSENT[key]) if key in _ABSENT else super().make_error(key, **kwargs)

    def read(self, value: Any) -> Any:
        raise NotImplementedError

    def json_schema(self) -> dict[str, Any]:
        raise NotImplementedError

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        return self.read(value)


def expected(what: str, value: object) -> ValidationError:
    return ValidationError(Sentence("expected {}, got {}", "应为{}，实为 {}").fill(what, shown(value)))


class Whole(Strict):
    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.least, self.most = least, most

    def read(self, value: Any) -> int:
        if type(value) is not int or not self.least <= value <= self.most:
            raise expected(
                Sentence("an integer from {:,} to {:,}", " {:,} 至 {:,} 的整数").fill(self.least, self.most),
                value,
            )
        return value

    def json_schema(self) -> dict[str, Any]:
        return {"type": "integer", "minimum": self.least, "maximum": self.most}


class Flag(Strict):
    def read(self, value: Any) -> bool:
        if type(value) is not bool:
            raise expected(Sentence("true or false", " true 或 false"), value)
        return value

    def json_schema(self) -> dict[str, Any]:
        return {"type": "boolean"}


class Choice(Strict):
    """One of a few words or numbers. `noun` names them in an error, and `form` describes a long list."""

    def __init__(self, values: Iterable[Any], noun: str = "value", form: str | None = None, **kwargs: Any):
        super().__init__(**kwargs)
        self.values = tuple(values)
        self.noun, self.form = noun, form

    def read(self, value: Any) -> Any:
        kind = type(self.values[0])
        if type(value) is kind and value in self.values:
            return value
        if kind is str and isinstance(value, str):
            raise ValidationError(unknown(self.noun, value, self.values, self.form))
        form = self.form or one_of(self.values)
        raise expected(Sentence("{}, as text", "{}（文本）").fill(form) if kind is str else form, value)

    def json_schema(self) -> dict[str, Any]:
        return {"enum": list(self.values)}


class Text(Strict):
    def __init__(self, longest: int = limits.MAX_TEXT_LENGTH, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.longest = longest

    def read(self, value: Any) -> str:
        if not isinstance(value, str):
            raise expected(Sentence("text", "文本"), value)
        if len(value) > self.longest:
            raise ValidationError(
                Sentence(
                    f"has {len(value):,} characters; the limit is {self.longest:,}",
                    f"有 {len(value):,} 个字符，上限为 {self.longest:,}",
                )
            )
        if _SURROGATE.search(value):
            raise ValidationError(_HALF_A_CHARACTER)
        return value

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "maxLength": self.longest}


class Id(Text, fields.String):
    """The id of a match, a room or a player. As a `String` it also describes itself in OpenAPI."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(limits.MAX_ID_LENGTH, **kwargs)
        self.metadata = {**self.json_schema(), **self.metadata}

    def read(self, value: Any) -> str:
        text = super().read(value)
        if is_id(text):
            return text
        if not text:
            raise ValidationError(Sentence("an id must not be empty", "编号不能为空"))
        if text in (".", ".."):
            raise ValidationError(Sentence('an id must not be "." or ".."', '编号不能是 "." 或 ".."'))
        raise ValidationError(
            Sentence(
                f"an id must have no control characters, got {shown(text)}",
                f"编号不能含控制字符，实为 {shown(text)}",
            )
        )

    def json_schema(self) -> dict[str, Any]:
        return {**super().json_schema(), "minLength": 1, "not": {"pattern": _NOT_AN_ID, "type": "string"}}


_NOT_AN_ID = r"[\x00-\x1f\x7f-\x9f]|^\.\.?$"


class Time(Strict):
    def read(self, value: Any) -> datetime:
        try:
            time = msgspec.convert(value, datetime)
        except ValueError:
            raise expected(
                Sentence(
                    'an RFC 3339 time such as "2026-12-24T21:05:00+08:00"',
                    ' RFC 3339 时间，如 "2026-12-24T21:05:00+08:00"',
                ),
                value,
            ) from None
        if time.tzinfo is None:
            raise ValidationError(
                Sentence(
                    f'{shown(value)} has no time zone: end it with "Z" or such as "+08:00"',
                    f'{shown(value)} 没有时区：请在末尾加上 "Z" 或 "+08:00" 等',
                )
            )
        if not limits.FIRST_YEAR <= time.year <= limits.LAST_YEAR:
            years = Sentence("a time in the years {} to {}", " {} 年至 {} 年之间的时间")
            raise expected(years.fill(limits.FIRST_YEAR, limits.LAST_YEAR), value)
        return time

    def json_schema(self) -> dict[str, Any]:
        return {"type": "string", "format": "date-time"}


class AnyObject(Strict):
    def read(self, value: Any) -> dict[str, Any]:
        if not isinstance(value, dict):
            raise expected(_AN_OBJECT, value)
        if too_deep(value):
            raise ValidationError(
                Sentence(
                    f"is nested more than {limits.MAX_META_DEPTH} levels deep",
                    f"嵌套超过 {limits.MAX_META_DEPTH} 层",
                )
            )
        for leaf in _leaves(value):
            if isinstance(leaf, float) and not math.isfinite(leaf):
                raise ValidationError(
                    Sentence(
                        "holds NaN, Infinity or a number too large to hold", "含有 NaN、Infinity 或过大的数"
                    )
                )
            if isinstance(leaf, str) and _SURROGATE.search(leaf):
                raise ValidationError(_HALF_A_CHARACTER)
        if not meta_fits(value):
            raise ValidationError(
                Sentence(
                    f"is larger than the limit of {limits.MAX_META_BYTES:,} bytes",
                    f"超过 {limits.MAX_META_BYTES:,} 字节的上限",
                )
            )
        return value

    def json_schema(self) -> dict[str, Any]:
        return {"type": "object"}


def _leaves(value: object) -> Iterator[object]:
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    if isinstance(value, list):
        for inner in value:
            yield from _leaves(inner)
    else:
        yield value


class Several(Strict):
    """A list, read as a tuple. `noun` is the plural of what it holds."""

    def __init__(
        self,
        item: Strict,
        noun: str,
        fewest: int = 0,
        most: int = limits.MAX_LIST_LENGTH,
        *,
        different: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.item, self.noun = item, noun_of(noun)
        self.fewest, self.most, self.different = fewest, most, different

    def read(self, value: Any) -> tuple[Any, ...]:
        if not isinstance(value, list):
            raise expected(Sentence("a list of {}", "{}列表").fill(self.noun), value)
        if not self.fewest <= len(value) <= self.most:
            span = Sentence("{} to {:,}", "{} 至 {:,}").fill(self.fewest, self.most)
            message = Sentence("expected {0} {1}, got {2:,}", "{1}应有 {0} 项，实有 {2:,} 项")
            raise ValidationError(
                message.fill(span if self.fewest < self.most else self.most, self.noun, len(value))
            )
        items, errors = [], {}
        for index, item in enumerate(value):
            try:
                items.append(self.item.deserialize(item))
            except ValidationError as error:
                errors[index] = error.messages
                if len(errors) > limits.MAX_PROBLEMS_IN_EVENT:
                    break
        if errors:
            raise ValidationError(errors)
        if self.different and len(set(items)) < len(items):
            twice = next(item for item in items if items.count(item) > 1)
            message = Sentence("expected different {}, got {} more than once", "{}不能重复，但 {} 出现了多次")
            raise ValidationError(message.fill(self.noun, shown(twice)))
        return tuple(items)

    def json_schema(self) -> dict[str, Any]:
        schema = {"type": "array", "items": _described(self.item), "minItems": self.fewest}
        return {**schema, "maxItems": self.most, **({"uniqueItems": True} if self.different else {})}


class Shape(Schema):
    """An object with known fields, loaded as the value type `makes`. An optional field may be null."""

    makes: ClassVar[type[msgspec.Struct]]
    # What an error calls its keys.
    noun: ClassVar[str] = "field"
    # JSON Schema for what its `validates_schema` hooks demand, as far as that can be said.
    conditions: ClassVar[dict[str, Any]] = {}

    class Meta:
        # `refuse_unknown` words these.
        unknown = EXCLUDE
        register = False

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.allow_none = not field_obj.required

    def by_key(self) -> dict[str, Any]:
        return {field.data_key or name: field for name, field in self.fields.items()}

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def refuse_unknown(self, loaded: dict[str, Any], original: dict[str, Any], **kwargs: Any) -> None:
        known = self.by_key()
        if strays := [key for key in original if key not in known][: limits.MAX_PROBLEMS_IN_EVENT + 1]:
            raise ValidationError({key: [unknown(self.noun, key, tuple(known))] for key in strays})

    @post_load
    def make(self, loaded: dict[str, Any], **kwargs: Any) -> msgspec.Struct:
        return self.makes(**loaded)

    def json_schema(self) -> dict[str, Any]:
        known = self.by_key()
        return {
            "type": "object",
            "properties": {key: _described(field) for key, field in known.items()},
            "required": [key for key, field in known.items() if field.required],
            "additionalProperties": False,
            **self.conditions,
        }


class Inside(Strict):
    """An object inside an event."""

    def __init__(self, shape: type[Shape], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.shape = shape()

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict):
            raise expected(_AN_OBJECT, value)
        return self.shape.load(value)

    def json_schema(self) -> dict[str, Any]:
        return self.shape.json_schema()


def _described(field: Strict) -> dict[str, Any]:
    schema = field.json_schema()
    if not field.allow_none:
        return schema
    if "enum" in schema:
        return {"enum": [*schema["enum"], None]}
    return {**schema, "type": [schema["type"], "null"]}
