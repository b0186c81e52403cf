"""What routes answer with: JSON by a schema, JSON as it is, or a file to save."""

from collections.abc import Callable, Iterable, Sequence
from tempfile import TemporaryFile
from typing import Any, BinaryIO
from urllib.parse import quote

import msgspec
from flask import Response, request
from flask.json.provider import DefaultJSONProvider
from marshmallow import INCLUDE, Schema, fields
from werkzeug.wsgi import wrap_file

from events.files.sheets import write_sheet

FILE_TYPES = {
    "jsonl": "application/x-ndjson",
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
# The `metadata` of a field that an answer may leave out.
SOMETIMES = {"sometimes": True}


class Answer(Schema):
    """A response. Its fields are always there unless marked `SOMETIMES`; later versions may add more."""

    class Meta:
        unknown = INCLUDE
        register = False

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = not field_obj.metadata.get("sometimes")


class FastJson(DefaultJSONProvider):
    def response(self, *args: Any, **kwargs: Any) -> Response:
        return as_json(self._prepare_response_obj(args, kwargs))


def as_json(value: Any, status: int = 200) -> Response:
    """An answer that skips its schema's dump: for fields that vary by game, and for `msgspec.Raw` bytes."""
    return Response(msgspec.json.encode(value) + b"\n", status, content_type="application/json")


def as_download(name: str, format: str, content: Iterable[bytes]) -> Response:
    # A name is an id, which may hold a slash or a quote.
    safe = "".join(c if c.isalnum() or c in "-_" else "_" for c in name)
    disposition = f"attachment; filename*=UTF-8''{quote(safe)}.{format}"
    return Response(content, mimetype=FILE_TYPES[format], headers={"Content-Disposition": disposition})


def as_written_file(name: str, format: str, write: Callable[[BinaryIO], object]) -> Response:
    """Write the whole file to disk first, so that a failure on the way is still a proper refusal."""
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        write(file)
        size = file.seek(0, 2)
        file.seek(0)
    except BaseException:
        file.close()
        raise
    response = as_download(name, format, wrap_file(request.environ, file))
    response.content_length = size
    return response


def as_sheet(name: str, format: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> Response:
    return as_written_file(name, format, lambda file: write_sheet(file, format, header, rows))


def file_responses(*formats: str) -> dict[int, Any]:
    """For `routes.doc(responses=...)`: the files that a route can answer with."""
    return {200: {"content": {FILE_TYPES[format]: {} for format in formats}}}
