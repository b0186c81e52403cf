"""The OpenAPI 3.1 document, made from the routes' own schemas and roles."""

import json
from copy import deepcopy
from functools import cached_property
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from flask import Flask, Response
from flask_smorest import Api
from marshmallow import fields

from events.model.fields import Id, Strict
from events.model.json_schema import event_json_schema
from service.api.answers import SOMETIMES, Answer, as_json
from service.api.bodies import JSON, NDJSON
from service.api.gate import access_of
from service.api.paths import IdConverter
from service.api.problems import PROBLEM_TYPE

EVENT = {"$ref": "#/components/schemas/Event"}
EVENT_BODIES = {
    JSON: {"schema": {"anyOf": [EVENT, {"type": "array", "items": EVENT}]}},
    NDJSON: {"schema": {"type": "string", "description": "One event on each line."}},
}
_FILE = {"type": "string", "format": "binary"}
FILE_BODIES = {
    "application/octet-stream": {"schema": _FILE},
    "multipart/form-data": {
        "schema": {"type": "object", "properties": {"file": _FILE}, "required": ["file"]}
    },
}


class Cause(Answer):
    message = fields.String()
    source = fields.String(metadata=SOMETIMES)
    line = fields.Integer(metadata=SOMETIMES)
    field = fields.String(metadata=SOMETIMES)
    match = fields.String(metadata=SOMETIMES)


class Problem(Answer):
    type = fields.String()
    title = fields.String()
    status = fields.Integer()
    detail = fields.String()
    request_id = fields.String(metadata=SOMETIMES)
    line = fields.Integer(metadata=SOMETIMES)
    field = fields.String(metadata=SOMETIMES)
    errors = fields.List(fields.Nested(Cause), metadata=SOMETIMES)


class Described(Api):  # type: ignore[misc]
    """flask-smorest with our problem documents, strict fields and ids, and with no pages."""

    def __init__(self, app: Flask) -> None:
        about = {"description": "Records of Guandan and Wuhan Mahjong: kept, replayed, scored and audited."}
        options = {"title": "paipu", "version": version("paipu"), "openapi_version": "3.1.0", "info": about}
        super().__init__(app, spec_kwargs=options)
        self.ma_plugin.converter.add_attribute_function(_describe_strict_field)
        self.register_converter(IdConverter, lambda _: Id().json_schema())
        self.spec.components.security_scheme("key", {"type": "http", "scheme": "bearer"})
        app.add_url_rule("/openapi.json", "openapi", self.serve)

    def serve(self) -> Response:
        return as_json(self.document)

    @cached_property
    def document(self) -> dict[str, Any]:
        document: dict[str, Any] = deepcopy(self.spec.to_dict())
        document["components"]["schemas"] |= _event_schemas()
        for rule in self._app.url_map.iter_rules():
            access = access_of(self._app.view_functions[rule.endpoint])
            operations = document["paths"].get(self.flask_plugin.flaskpath2openapi(rule.rule), {})
            for method in {method.lower() for method in rule.methods} & operations.keys():
                operation = operations[method]
                operation["operationId"] = rule.endpoint.replace(".", "_")
                operation["security"] = [{"key": []}] if access else []
                if access:
                    limit = ", with a key for all rooms" if access.all_rooms else ""
                    roles = f"Roles: {', '.join(access.roles)}{limit}."
                    operation["description"] = f"{operation.get('description', '')}\n\n{roles}".strip()
        return document

    def _register_error_handlers(self) -> None:
        """`problems` has ours."""

    def _register_responses(self) -> None:
        descriptions = {status.name: status.phrase for status in HTTPStatus if status >= 400}
        descriptions[self.DEFAULT_ERROR_RESPONSE_NAME] = "A refusal or a failure"
        for name, description in descriptions.items():
            response = {"description": description, "content": {PROBLEM_TYPE: {"schema": Problem}}}
            self.spec.components.response(name, response, lazy=True)


def _describe_strict_field(converter: Any, field: Any, ret: dict[str, Any], **_: Any) -> dict[str, Any]:
    if not isinstance(field, Strict):
        return {}
    schema = field.json_schema()
    if "type" in schema:
        return {**schema, "type": [schema["type"], "null"] if field.allow_none else schema["type"]}
    return {"enum": [*schema["enum"], None]} if field.allow_none and "enum" in schema else schema


def _event_schemas() -> dict[str, Any]:
    """The events' JSON Schema, with its definitions moved to where OpenAPI keeps them."""
    event = json.loads(json.dumps(event_json_schema()).replace("#/$defs/", "#/components/schemas/Event."))
    kinds = {f"Event.{name}": schema for name, schema in event["$defs"].items()}
    # It means the same as the schema's `if` for each type, which tools that generate code or data can't read.
    any_kind = [{"$ref": f"#/components/schemas/{name}"} for name in kinds]
    return kinds | {"Event": {"description": event["description"], "anyOf": any_kind}}
