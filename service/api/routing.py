"""The blueprint that routes are declared on, and how it reads their queries and JSON bodies."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

from flask import Request, request
from flask_smorest import Blueprint
from marshmallow import Schema, ValidationError
from webargs.flaskparser import FlaskParser

from events.languages import Sentence
from events.model.hints import clipped, shown, unknown
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Malformed, Problem
from service.api.bodies import json_body

View = TypeVar("View", bound=Callable[..., Any])

_NOT_AN_OBJECT = Sentence("the body must be a JSON object, and is {}", "请求体必须是 JSON 对象，实际是 {}")


class StrictParser(FlaskParser):
    """Gives every fault in a query or a body as `Malformed`, under the name of its field."""

    def load_json(self, req: Request, schema: Schema) -> Any:
        body = json_body()
        if not isinstance(body, dict):
            raise Malformed([Problem(_NOT_AN_OBJECT.fill(shown(body)))])
        _refuse(_strays("field", body, _names(schema)))
        return body

    def handle_error(self, error: ValidationError, req: Request, schema: Schema, **_: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        problems = [problem for messages in error.messages.values() for problem in _problems(messages, "")]
        raise Malformed(problems[:MAX_PROBLEMS], max(0, len(problems) - MAX_PROBLEMS))


class Routes(Blueprint):  # type: ignore[misc]
    """One part of the API. A `<name>` in a rule is an id, already decoded."""

    ARGUMENTS_PARSER = StrictParser()

    def __init__(self, name: str, description: str, prefix: str = "/v1") -> None:
        super().__init__(name, __name__, url_prefix=prefix, description=description)

    def query(self, schema: type[Schema]) -> Callable[[View], View]:
        """Pass the loaded query to the view, as an argument before the path's ids."""
        return self.arguments(schema, location="query")

    def body(self, schema: type[Schema], *, required: bool = True) -> Callable[[View], View]:
        """Pass the loaded JSON body in the same way."""
        return self.arguments(schema, required=required)

    if TYPE_CHECKING:
        # flask-smorest has no types.
        def get(self, rule: str, **options: Any) -> Callable[[View], View]: ...
        def post(self, rule: str, **options: Any) -> Callable[[View], View]: ...
        def put(self, rule: str, **options: Any) -> Callable[[View], View]: ...
        def delete(self, rule: str, **options: Any) -> Callable[[View], View]: ...
        def arguments(self, schema: Any, **options: Any) -> Callable[[View], View]: ...
        def response(self, status: int, schema: Any = None, **options: Any) -> Callable[[View], View]: ...
        def alt_response(self, status: int, *response: Any, **options: Any) -> Callable[[View], View]: ...
        def doc(self, **fields: Any) -> Callable[[View], View]: ...


def query_names(view: Callable[..., Any]) -> tuple[str, ...]:
    """The query parameters that a view declares."""
    declared = getattr(view, "_apidoc", {}).get("arguments", {}).get("parameters", ())
    schemas = [parameter["schema"] for parameter in declared if parameter["in"] in ("query", "querystring")]
    return tuple(name for schema in schemas for name in _names(schema() if callable(schema) else schema))


def refuse_stray_parameters(known: tuple[str, ...]) -> None:
    """A misspelt filter would otherwise widen the answer in silence, and so would a repeated one."""
    problems = _strays("parameter", request.args, known)
    for name in known:
        given = request.args.getlist(name)
        if len(given) > 1:
            problems.append(Problem(Sentence("is given more than once", "重复出现"), field=name))
        elif given and "\0" in given[0]:
            problems.append(
                Problem(Sentence("must not hold a NUL character", "不能含有 NUL 字符"), field=name)
            )
    _refuse(problems)


def _names(schema: Schema) -> tuple[str, ...]:
    return tuple(field.data_key or name for name, field in schema.load_fields.items())


def _strays(noun: str, given: Mapping[str, Any], known: tuple[str, ...]) -> list[Problem]:
    strays = [name for name in given if name not in known][:MAX_PROBLEMS]
    return [
        Problem(unknown(noun, name, known, None if known else "none"), field=clipped(name)) for name in strays
    ]


def _refuse(problems: list[Problem]) -> None:
    if problems:
        raise Malformed(problems)


def _problems(messages: Any, field: str) -> Iterator[Problem]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            step = "" if name == "_schema" else f"[{name}]" if isinstance(name, int) else f".{name}"
            yield from _problems(inner, (field + step).removeprefix("."))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _problems(inner, field)
    else:
        yield Problem(messages, field=field or None)
