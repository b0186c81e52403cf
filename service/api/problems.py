"""Every failure as an RFC 9457 problem document, and never as a traceback."""

import errno
import json
import logging
from collections.abc import Iterable, Mapping
from http import HTTPStatus
from typing import Any

from flask import Flask, Response, request
from werkzeug import exceptions

from events.languages import COMMA, LANGUAGES, Language, Sentence, said
from events.model.malformed import Malformed
from events.refusals import Conflict, Forbidden, Gone, Invalid, NotFound, Refusal, Unavailable
from events.store.archive.trouble import ArchiveTrouble
from events.store.trouble import UNREACHABLE, DatabaseTrouble
from service.api.tracing import REQUEST_ID

PROBLEM_TYPE = "application/problem+json"
STATUSES = {Invalid: 422, Forbidden: 403, NotFound: 404, Conflict: 409, Gone: 410, Unavailable: 503}
RETRY_SECONDS = 1

log = logging.getLogger("service.api")


def register(app: Flask) -> None:
    app.register_error_handler(Malformed, _malformed)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(exceptions.HTTPException, _http_error)
    app.register_error_handler(Exception, _unexpected)


def problem(
    status: int, detail: str, facts: Mapping[str, Any] | None = None, headers: Iterable[tuple[str, str]] = ()
) -> Response:
    detail = said(detail, request_language())
    head = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "detail": detail}
    known = {name: value for name, value in (facts or {}).items() if value is not None and name not in head}
    document = head | known | {"request_id": request.environ.get(REQUEST_ID)}
    # A lone surrogate comes out as its JSON escape.
    body = json.dumps(document, ensure_ascii=False, default=str).encode(errors="backslashreplace")
    response = Response(body + b"\n", status, list(headers), content_type=PROBLEM_TYPE)
    if status in (429, 503):
        response.headers.setdefault("Retry-After", str(RETRY_SECONDS))
    if status == 401:
        response.headers.setdefault("WWW-Authenticate", 'Bearer realm="paipu"')
    return response


def request_language() -> Language:
    """The language of a refusal: the route's `lang`, else the one that Accept-Language prefers."""
    asked = request.args.get("lang") or request.accept_languages.best_match(LANGUAGES)
    return "zh" if asked == "zh" else "en"


def _malformed(error: Malformed) -> Response:
    errors = [
        {
            name: said(value, request_language()) if name == "message" else value
            for name in ("message", "source", "line", "field", "match", "needs")
            if (value := getattr(p, name))
        }
        for p in error.problems
    ]
    first = errors[0] if errors else {}
    place = {name: first.get(name) for name in ("source", "line", "field")}
    return problem(422, error.message, place | {"errors": errors, "more": error.more or None})


def _refused(error: Refusal) -> Response:
    status = next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 422)
    if isinstance(error, Unavailable) and (error.__cause__ or isinstance(error, ArchiveTrouble)):
        # The driver's words name hosts and sockets, and this answer needs no key.
        log.warning("%s", error, extra={"request_id": request.environ.get(REQUEST_ID)})
        if not isinstance(error, DatabaseTrouble | ArchiveTrouble):
            return problem(status, UNREACHABLE.message)
    return problem(status, error.message, error.facts)


def _http_error(error: exceptions.HTTPException) -> Response:
    detail = error.description or error.name
    if error is request.routing_exception:
        detail = Sentence(
            "there is no such route, or an id in the path is not one; see /openapi.json",
            "没有这个路由，或路径中的 id 不合法；请查阅 /openapi.json",
        )
        if isinstance(error, exceptions.MethodNotAllowed):
            detail = Sentence("this route takes {}", "此路由只接受 {}").fill(
                COMMA.joined(sorted(error.valid_methods or ()))
            )
    headers = [(name, value) for name, value in error.get_headers() if name != "Content-Type"]
    return problem(error.code or 500, detail, headers=headers)


def _unexpected(error: Exception) -> Response:
    log.error("a request failed", exc_info=error, extra={"request_id": request.environ.get(REQUEST_ID)})
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        full = Sentence("the disk that holds the API's temporary files is full", "API 存放临时文件的磁盘已满")
        return problem(503, full, {"cause": "disk_full"})
    return problem(
        500,
        Sentence(
            "paipu failed on this request; its log has the cause under this request_id",
            "paipu 处理此请求时出错；原因记在日志里，可按此 request_id 查找",
        ),
    )
