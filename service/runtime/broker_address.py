"""A broker's address, from the spelling of Redis's own clients to Celery's."""

from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from events.refusals import Invalid

SCHEMES = {
    "redis": "redis",
    "valkey": "redis",
    "rediss": "rediss",
    "valkeys": "rediss",
    "unix": "redis+socket",
    "redis+socket": "redis+socket",
}
SHAPE = "PAIPU_BROKER_URL must look like redis://HOST:6379/0, rediss://... or unix:///PATH"
# Celery's own, which are passed on as they are. So is any that starts with `ssl_`.
PASSED_ON = ("connect_timeout", "credential_provider", "heartbeat")


def for_celery(url: str) -> str:
    """Its own result comes back unchanged. No refusal repeats a password."""
    try:
        parts = urlsplit(url)
        scheme, port = SCHEMES[parts.scheme], parts.port
    except (KeyError, ValueError):
        raise Invalid(SHAPE) from None
    on_socket = scheme == "redis+socket"
    if port == 0 or not url.partition("://")[2] or (on_socket and not parts.path):
        raise Invalid(SHAPE)
    query = dict(parse_qsl(parts.query))
    in_path = "" if on_socket else parts.path.strip("/")
    number = query.pop("db", query.pop("virtual_host", in_path)).strip("/")
    if number and not (number.isascii() and number.isdigit()):
        raise Invalid("PAIPU_BROKER_URL must name its database by a number, as in /0 or ?db=0")
    user, password = (quote(query.pop(name, ""), safe="") for name in ("username", "password"))
    place = f"{user}:{password}@{parts.netloc}" if password and "@" not in parts.netloc else parts.netloc
    if on_socket:
        path, query = parts.path, query | ({"virtual_host": number} if number else {})
    else:
        path = f"/{number}" if number else ""
        _refuse_unknown(query)
    if scheme == "rediss":
        # Left alone, Celery verifies nothing.
        verified = query.setdefault("ssl_cert_reqs", "required").lower() not in ("none", "cert_none")
        if verified:
            query.setdefault("ssl_check_hostname", "true")
    return f"{scheme}://{place}{path}" + (f"?{urlencode(query)}" if query else "")


def _refuse_unknown(query: dict[str, str]) -> None:
    for name in query:
        if name not in PASSED_ON and not name.startswith("ssl_"):
            raise Invalid(
                f"PAIPU_BROKER_URL takes db, username, password and ssl_* after its ?, not {name!r}"
            )
