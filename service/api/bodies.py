"""Reading a request's body, whole and within its limit: JSON, events, or files for the readers."""

import gzip
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

import msgspec
from flask import request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, UnsupportedMediaType
from werkzeug.formparser import FormDataParser

from events.files.readers.options import size_in_words
from events.model.batch import Batch
from events.model.bodies import read_body
from events.model.hints import shown
from events.model.malformed import Malformed, Problem
from service.api import limits
from service.api.unread_bodies import BODY_READ

JSON = "application/json"
NDJSON = "application/x-ndjson"
NDJSON_TYPES = (NDJSON, "application/ndjson", "application/jsonl", "application/x-jsonlines")
CHUNK = 1 << 16
# Too small to hold more events than the limit, however short they are.
SMALL_BODY = limits.MAX_EVENTS_IN_BODY


class _AnyObject(msgspec.Struct, gc=False):
    """Takes the least memory that an object can."""


def body_type() -> str:
    """The body's media type; JSON if it names none."""
    named: str = request.environ.get("CONTENT_TYPE") or JSON
    return named.partition(";")[0].strip().lower()


def json_body() -> Any:
    """An empty body is an object with no fields."""
    data = _unpacked(limits.MAX_JSON_BYTES)
    if not data.strip():
        return {}
    if body_type() != JSON:
        raise UnsupportedMediaType(f"send JSON, with the header Content-Type: {JSON}")
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Malformed([Problem(f"the body is not JSON in UTF-8 ({cause})")]) from None


def events_in_body() -> Batch:
    kind = body_type()
    if kind != JSON and kind not in NDJSON_TYPES:
        raise UnsupportedMediaType(f"send events with the header Content-Type: {JSON}, or {NDJSON}")
    data = _unpacked(limits.MAX_EVENTS_BYTES)
    if len(data) > SMALL_BODY and _count_items(data, kind != JSON) > limits.MAX_EVENTS_IN_BODY:
        raise RequestEntityTooLarge(f"a request may hold {limits.MAX_EVENTS_IN_BODY:,} events; split it")
    return read_body(data, kind != JSON)


@contextmanager
def uploaded_files() -> Iterator[list[tuple[str, IO[bytes]]]]:
    """The files of a multipart form, or else the body as one file, each with its name. They are on disk."""
    is_form = body_type() == "multipart/form-data"
    # The readers unpack a gzipped file themselves.
    if _is_gzipped() and is_form:
        raise UnsupportedMediaType("a form can't be gzipped as a whole: gzip the files in it")
    with ExitStack() as stack:
        spool = stack.enter_context(TemporaryFile())
        spool.writelines(_chunks(limits.MAX_UPLOAD_BYTES))
        size = spool.tell()
        spool.seek(0)
        yield _files_in_form(spool, size, stack) if is_form else [("the body", spool)]


def _files_in_form(form: IO[bytes], size: int, stack: ExitStack) -> list[tuple[str, IO[bytes]]]:
    parser = FormDataParser(
        max_form_memory_size=1 << 20, max_form_parts=limits.MAX_UPLOAD_FILES, silent=False
    )
    try:
        _, texts, parts = parser.parse(form, "multipart/form-data", size, request.mimetype_params)
    except ValueError as error:
        raise Malformed([Problem(f"the body is not a whole multipart form ({error})")]) from None
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(f"a form may hold {limits.MAX_UPLOAD_FILES} files, and no text") from None
    files = [stack.enter_context(closing(file)) for _, file in parts.items(multi=True)]
    if texts:
        raise Malformed(Problem("is not a file; options go in the query", field=name) for name in texts)
    if not files:
        raise Malformed([Problem("the form holds no file")])
    return [(file.filename or "the file", file.stream) for file in files]


def _count_items(data: bytes, ndjson: bool) -> int:
    """How many lines or array items there are, found without the memory that decoding them would take."""
    if ndjson:
        return max(data.count(b"\n"), data.count(b"\r"))
    try:
        items = msgspec.json.decode(data, type=list[_AnyObject | None] | _AnyObject)
    except (ValueError, RecursionError):
        # It will be refused either way. Commas bound the work of saying why.
        return data.count(b",") // 4
    return len(items) if isinstance(items, list) else 1


def _unpacked(most: int) -> bytes:
    gzipped = _is_gzipped()
    data = b"".join(_chunks(most))
    if not gzipped:
        return data
    try:
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise Malformed([Problem("the body is not gzip, or is cut off")]) from None
    if len(data) > most:
        raise RequestEntityTooLarge(f"the body unpacks to more than the limit of {size_in_words(most)}")
    return data


def _is_gzipped() -> bool:
    coding = request.environ.get("HTTP_CONTENT_ENCODING", "").strip().lower()
    if coding not in ("", "identity", "gzip"):
        raise UnsupportedMediaType(f"Content-Encoding may be gzip, and is {shown(coding)}")
    return bool(coding == "gzip")


def _chunks(most: int) -> Iterator[bytes]:
    # Werkzeug's own limit cuts a chunked body short in silence, and under gunicorn it misses a hang-up.
    environ, promised = request.environ, request.content_length
    if promised is None and not environ.get("wsgi.input_terminated"):
        return
    wanted = most + 1 if promised is None else promised
    taken = 0
    while taken < wanted and (promised or 0) <= most:
        try:
            chunk = environ["wsgi.input"].read(min(CHUNK, wanted - taken))
        except OSError:
            raise BadRequest("the body was cut off, or its chunks are broken") from None
        if not chunk:
            break
        taken += len(chunk)
        yield chunk
    if max(taken, promised or 0) > most:
        raise RequestEntityTooLarge(f"the body is larger than the limit of {size_in_words(most)}; split it")
    if promised is not None and taken < promised:
        raise BadRequest(f"the body was cut off after {taken:,} of its {promised:,} bytes")
    environ[BODY_READ] = True
