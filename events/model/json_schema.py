"""The events as a JSON Schema, made from the marshmallow schemas."""

from typing import Any

from events.model.definition import SCHEMAS
from events.model.schemas import EventSchema


def event_json_schema() -> dict[str, Any]:
    """A JSON Schema (2020-12) that one event must meet."""
    names = {schema.makes.__name__: schema for schema in SCHEMAS}
    tags = dict.fromkeys(schema.tag for schema in SCHEMAS)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "paipu event",
        "description": (
            "One line of a record. paipu also refuses what this schema can't express: an integer written "
            "as 1.0, a `golden` below `cap`, and a time, a `meta` or a line beyond its limits."
        ),
        "type": "object",
        "required": ["type"],
        "properties": {"type": {"enum": list(tags)}},
        # Choosing by `type` first lets a validator name the field at fault.
        "allOf": [
            {
                "if": {"properties": {"type": {"const": tag}}, "required": ["type"]},
                "then": _any_of([name for name, schema in names.items() if schema.tag == tag]),
            }
            for tag in tags
        ],
        "$defs": {name: _definition(schema) for name, schema in names.items()},
    }


def _any_of(names: list[str]) -> dict[str, Any]:
    references = [{"$ref": f"#/$defs/{name}"} for name in names]
    return references[0] if len(references) == 1 else {"anyOf": references}


def _definition(schema: EventSchema) -> dict[str, Any]:
    definition = {"description": schema.__doc__, **schema.json_schema()}
    definition["properties"]["type"] = {"const": schema.tag}
    return definition
