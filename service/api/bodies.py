"""Reading a request's body, whole and within its limit: JSON, events, or files for the readers."""

import gzip
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from io import BytesIO
from tempfile import SpooledTemporaryFile, TemporaryFile
from typing import IO, Any
from wsgiref.types import WSGIEnvironment

import msgspec
from flask import request
from werkzeug.exceptions import BadRequest, RequestEntityTooLarge, RequestTimeout, UnsupportedMediaType
from werkzeug.formparser import FormDataParser
from werkzeug.wsgi import get_content_length

from events.files.readers.options import size_in_words
from events.languages import Sentence
from events.model.batch import Batch
from events.model.bodies import read_body
from events.model.hints import shown
from events.model.malformed import Malformed, Problem
from service.api import limits

JSON = "application/json"
NDJSON = "application/x-ndjson"
NDJSON_TYPES = (NDJSON, "application/ndjson", "application/jsonl", "application/x-jsonlines")
CHUNK = 1 << 16
IN_MEMORY = 1 << 20
# Too small to hold more events than the limit, however short they are.
SMALL_BODY = limits.MAX_EVENTS_IN_BODY


class _AnyObject(msgspec.Struct, gc=False):
    """Takes the least memory that an object can."""


def body_type(environ: WSGIEnvironment) -> str:
    """The body's media type; JSON if it names none."""
    named: str = environ.get("CONTENT_TYPE") or JSON
    return named.partition(";")[0].strip().lower()


def json_body() -> Any:
    """An empty body is an object with no fields."""
    data = _unpacked(request.environ, limits.MAX_JSON_BYTES)
    if not data.strip():
        return {}
    if body_type(request.environ) != JSON:
        raise UnsupportedMediaType(
            Sentence(
                "send JSON, with the header Content-Type: {}", "请发送 JSON，并带上请求头 Content-Type: {}"
            ).fill(JSON)
        )
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        cause = (
            Sentence("it is nested too deeply", "嵌套太深") if isinstance(error, RecursionError) else error
        )
        raise Malformed(
            [
                Problem(
                    Sentence("the body is not JSON in UTF-8 ({})", "请求体不是 UTF-8 编码的 JSON（{}）").fill(
                        cause
                    )
                )
            ]
        ) from None


def events_in_body(environ: WSGIEnvironment) -> Batch:
    kind = body_type(environ)
    if kind != JSON and kind not in NDJSON_TYPES:
        raise UnsupportedMediaType(
            Sentence(
                "send events with the header Content-Type: {}, or {}",
                "发送事件时，请求头 Content-Type 须为 {} 或 {}",
            ).fill(JSON, NDJSON)
        )
    data = _unpacked(environ, limits.MAX_EVENTS_BYTES)
    if len(data) > SMALL_BODY and _count_items(data, kind != JSON) > limits.MAX_EVENTS_IN_BODY:
        raise RequestEntityTooLarge(
            Sentence("a request may hold {:,} events; split it", "一个请求最多包含 {:,} 个事件，请拆分").fill(
                limits.MAX_EVENTS_IN_BODY
            )
        )
    return read_body(data, kind != JSON)


@contextmanager
def uploaded_files() -> Iterator[list[tuple[str, IO[bytes]]]]:
    """The files of a multipart form, or else the body as one file, each with its name. They are on disk."""
    is_form = body_type(request.environ) == "multipart/form-data"
    # The readers unpack a gzipped file themselves.
    if _is_gzipped(request.environ) and is_form:
        raise UnsupportedMediaType(
            Sentence(
                "a form can't be gzipped as a whole: gzip the files in it",
                "表单不能整体用 gzip 压缩，请分别压缩其中的文件",
            )
        )
    with ExitStack() as stack:
        spool = stack.enter_context(TemporaryFile())
        spool.writelines(_chunks(request.environ, limits.MAX_UPLOAD_BYTES))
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
        raise Malformed(
            [
                Problem(
                    Sentence(
                        "the body is not a whole multipart form ({})", "请求体不是完整的 multipart 表单（{}）"
                    ).fill(error)
                )
            ]
        ) from None
    except RequestEntityTooLarge:
        raise RequestEntityTooLarge(
            Sentence(
                "a form may hold {} files, and no text", "表单最多包含 {} 个文件，且不能有文本字段"
            ).fill(limits.MAX_UPLOAD_FILES)
        ) from None
    files = [stack.enter_context(closing(file)) for _, file in parts.items(multi=True)]
    if texts:
        raise Malformed(
            Problem(
                Sentence("is not a file; options go in the query", "不是文件；选项请写在查询参数里"),
                field=name,
            )
            for name in texts
        )
    if not files:
        raise Malformed([Problem(Sentence("the form holds no file", "表单里没有文件"))])
    named, seen = [], Counter[str]()
    for file in files:
        name = file.filename or "the file"
        seen[name] += 1
        named.append((name if seen[name] == 1 else f"{name} ({seen[name]})", file.stream))
    return named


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


def _unpacked(environ: WSGIEnvironment, most: int) -> bytes:
    gzipped = _is_gzipped(environ)
    data = _whole(environ, most)
    if not gzipped:
        return data
    try:
        data = gzip.GzipFile(fileobj=BytesIO(data)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise Malformed(
            [Problem(Sentence("the body is not gzip, or is cut off", "请求体不是 gzip，或不完整"))]
        ) from None
    if len(data) > most:
        raise RequestEntityTooLarge(
            Sentence("the body unpacks to more than the limit of {}", "请求体解压后超过了 {} 的上限").fill(
                size_in_words(most)
            )
        )
    return data


def _whole(environ: WSGIEnvironment, most: int) -> bytes:
    """A large body waits on disk until it has all come, since any number of slow clients may be sending."""
    if (get_content_length(environ) or most) <= IN_MEMORY:
        return b"".join(_chunks(environ, most))
    with SpooledTemporaryFile(IN_MEMORY) as spool:
        for chunk in _chunks(environ, most):
            spool.write(chunk)
        spool.seek(0)
        return spool.read()


def _is_gzipped(environ: WSGIEnvironment) -> bool:
    coding = environ.get("HTTP_CONTENT_ENCODING", "").strip().lower()
    if coding not in ("", "identity", "gzip"):
        raise UnsupportedMediaType(
            Sentence(
                "Content-Encoding may be gzip, and is {}", "Content-Encoding 只能是 gzip，实际是 {}"
            ).fill(shown(coding))
        )
    return bool(coding == "gzip")


def _chunks(environ: WSGIEnvironment, most: int) -> Iterator[bytes]:
    # Werkzeug's own limit cuts a chunked body short in silence, and under gunicorn it misses a hang-up.
    promised = get_content_length(environ)
    if promised is None and not environ.get("wsgi.input_terminated"):
        return
    wanted = most + 1 if promised is None else promised
    taken = 0
    while taken < wanted and (promised or 0) <= most:
        try:
            chunk = environ["wsgi.input"].read(min(CHUNK, wanted - taken))
        except TimeoutError:
            raise RequestTimeout(
                Sentence("the rest of the body did not come in time", "请求体的其余部分未能按时送达")
            ) from None
        except OSError:
            raise BadRequest(
                Sentence("the body was cut off, or its chunks are broken", "请求体被截断，或分块有误")
            ) from None
        if not chunk:
            break
        taken += len(chunk)
        yield chunk
    if max(taken, promised or 0) > most:
        raise RequestEntityTooLarge(
            Sentence(
                "the body is larger than the limit of {}; split it", "请求体超过了 {} 的上限，请拆分"
            ).fill(size_in_words(most))
        )
    if promised is not None and taken < promised:
        raise BadRequest(
            Sentence(
                "the body was cut off after {0:,} of its {1:,} bytes",
                "请求体应有 {1:,} 字节，只收到 {0:,} 字节就中断了",
            ).fill(taken, promised)
        )
