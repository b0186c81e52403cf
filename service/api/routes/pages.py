"""The viewer's and the console's files, as they lie in service/pages. They hold no data, so need no key."""

from pathlib import Path

from flask import Blueprint, Response, send_from_directory
from werkzeug.exceptions import NotFound

routes = Blueprint("pages", __name__)

FOLDER = Path(__file__).parents[2] / "pages"
# Not left to the machine's own table: a browser won't run a module that comes as anything else.
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
PICTURE_SECONDS = 24 * 60 * 60
POLICY = (
    "default-src 'none'",
    "script-src 'self'",
    "style-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
    # The browser itself then refuses to turn a string into markup.
    "require-trusted-types-for 'script'",
    "trusted-types 'none'",
)


@routes.get("/")
def index() -> Response:
    return page_file("index.html")


@routes.get("/pages/<path:name>")
def page_file(name: str) -> Response:
    if (kind := TYPES.get(Path(name).suffix)) is None:
        raise NotFound()
    # Code is checked each time, so that an upgrade never mixes versions. The icon is asked for at every move.
    kept = PICTURE_SECONDS if name.endswith(".svg") else None
    response = send_from_directory(FOLDER, name, mimetype=kind, max_age=kept)
    response.headers.update({"Content-Security-Policy": "; ".join(POLICY), "Referrer-Policy": "no-referrer"})
    return response
