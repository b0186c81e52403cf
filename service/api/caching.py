"""Answers that a browser may keep: compressed, tagged, and not sent again while they stay the same."""

import gzip
from hashlib import sha256
from typing import Any

from flask import Response, request

from service.api.answers import as_json

# Beyond this, frames get little smaller and take much longer.
GZIP_LEVEL = 5


def as_kept_json(value: Any) -> Response:
    """The browser asks each time all the same, so a revoked key or an expired link gets nothing more."""
    response = as_json(value)
    body = response.get_data()
    # Weak, since it stands for the plain body and the compressed one alike.
    response.set_etag(sha256(body).hexdigest()[:32], weak=True)
    response.headers.update({"Cache-Control": "private, no-cache", "Vary": "Accept-Encoding, Authorization"})
    response.make_conditional(request)
    if response.status_code == 200 and request.accept_encodings["gzip"]:
        response.set_data(gzip.compress(body, GZIP_LEVEL, mtime=0))
        response.content_encoding = "gzip"
    return response
