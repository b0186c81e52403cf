"""Ids in paths: matched on the path as it was sent, decoded once, and never redirected."""

from typing import Any
from urllib.parse import quote, unquote, unquote_to_bytes, urlsplit

from flask import Flask
from werkzeug.routing import BaseConverter, ValidationError

from events.model.ids import is_id


class IdConverter(BaseConverter):
    """One segment that is an id. Anything else, such as a NUL, names nothing and is a 404."""

    def to_python(self, value: str) -> str:
        if not is_id(text := unquote(value)):
            raise ValidationError()
        return text

    def to_url(self, value: str) -> str:
        return quote(value, safe="")


def match_raw_paths(app: Flask) -> None:
    """From here on, a plain `<name>` in a rule is an id."""
    app.url_map.converters["default"] = IdConverter
    app.url_map.merge_slashes = False
    app.url_map.strict_slashes = False


def restore_raw_path(environ: dict[str, Any]) -> None:
    """A WSGI server decodes the whole path; put back the escapes of `/` and `%`, for `IdConverter`."""
    raw = (environ.get("RAW_URI") or environ.get("REQUEST_URI") or "").partition("?")[0]
    if "%" in raw:
        path = raw if raw.startswith("/") else urlsplit(raw).path
        segments = path.removeprefix(environ.get("SCRIPT_NAME", "")).split("/")
        environ["PATH_INFO"] = "/".join(map(_decoded, segments))


def _decoded(segment: str) -> str:
    data = unquote_to_bytes(segment.encode("latin-1", "replace"))
    try:
        data.decode()
    except UnicodeDecodeError:
        # Left alone it would turn into U+FFFD, which an id may hold.
        return "%00"
    return data.replace(b"%", b"%25").replace(b"/", b"%2F").decode("latin-1")
