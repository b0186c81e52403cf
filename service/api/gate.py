"""Who is calling, and whether their key may use the route."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import Flask, request
from werkzeug.exceptions import TooManyRequests, Unauthorized
from werkzeug.routing import Rule

from events.languages import OR, Sentence
from events.refusals import Forbidden
from events.store.database import Database
from service.access.keys import ROLES, Key, Role, hashed, key_in_force
from service.api.limits import RateLimit
from service.api.routing import query_names, refuse_stray_parameters
from service.api.tracing import KEY, ROUTE

View = TypeVar("View", bound=Callable[..., Any])

EVERY_ROLE: tuple[Role, ...] = ROLES
SERVERS: tuple[Role, ...] = ("server", "operator")
READERS: tuple[Role, ...] = ("viewer", "auditor", "operator")
AUDITORS: tuple[Role, ...] = ("auditor", "operator")
OPERATORS: tuple[Role, ...] = ("operator",)

NO_KEY = Sentence(
    "send a key in the header Authorization: Bearer KEY", "请在请求头 Authorization: Bearer KEY 中提供密钥"
)
UNKNOWN_KEY = Sentence("this key is not known, or was revoked", "此密钥不存在，或已被吊销")
TOO_FAST = Sentence(
    "this key may make {:,} requests a second; slow down", "此密钥每秒最多可发 {:,} 个请求，请放慢速度"
)
WRONG_ROLE = Sentence("this needs the role {}, and the key's is {}", "此操作需要角色 {}，而此密钥的角色是 {}")
LIMITED_TO_ROOMS = Sentence(
    "this concerns the whole store, and the key is limited to rooms", "此操作涉及整个库，而此密钥仅限部分房间"
)

_CONFIRM = "paipu.confirm"


@dataclass(frozen=True, slots=True)
class Access:
    roles: tuple[Role, ...]
    all_rooms: bool
    confirms_key: bool


def allow(
    roles: Collection[Role], *, all_rooms: bool = False, confirms_key: bool = False
) -> Callable[[View], View]:
    """Open a route to these roles. `all_rooms` keeps out any key that is limited to rooms.

    With `confirms_key`, a key seen before is not looked up again: the route must check in its own
    statement that the key is still in force, or call `confirm_key`.
    """

    def mark(view: View) -> View:
        vars(view)["access"] = Access(tuple(roles), all_rooms, confirms_key)
        return view

    return mark


def access_of(view: Callable[..., Any]) -> Access | None:
    return getattr(view, "access", None)


def request_key() -> Key:
    key: Key = request.environ[KEY]
    return key


def confirm_key(environ: dict[str, Any]) -> None:
    """Refuse the request if its key was let in from memory and has since been revoked."""
    if confirm := environ.pop(_CONFIRM, None):
        confirm()


class Gate:
    """Checks each request's key, rate and role, and the names in its query, before its route runs."""

    def __init__(self, app: Flask, database: Database, rate: RateLimit) -> None:
        self._database = database
        self._rate = rate
        self._remembered: dict[bytes, Key] = {}
        self._routes: dict[str, tuple[Access, tuple[str, ...]]] = {}
        for rule in app.url_map.iter_rules():
            view = app.view_functions[rule.endpoint]
            if access := access_of(view):
                self._routes[rule.endpoint] = access, query_names(view)
            elif _needs_key(rule.rule):
                raise TypeError(f"the route {rule.rule} must say who may use it, with @allow")

    def admit(self) -> None:
        environ, rule = request.environ, request.url_rule
        if rule is not None:
            self.admit_to(rule, environ)
        elif _needs_key(request.path):
            environ[KEY] = self._look_up(_digest(environ))

    def admit_to(self, rule: Rule, environ: dict[str, Any]) -> None:
        """Only a request with a query needs Flask's context."""
        environ[ROUTE] = rule.rule
        if rule.endpoint not in self._routes:
            return
        access, parameters = self._routes[rule.endpoint]
        digest = _digest(environ)
        key = self._remembered.get(digest) if access.confirms_key else None
        if key and key.role in access.roles:
            environ[_CONFIRM] = lambda: self._look_up(digest)
        else:
            key = self._look_up(digest)
        environ[KEY] = key
        if not self._rate.admits(key.id):
            raise TooManyRequests(TOO_FAST.fill(self._rate.per_second))
        if key.role not in access.roles:
            raise Forbidden(WRONG_ROLE.fill(OR.joined(access.roles), key.role))
        if access.all_rooms and key.rooms is not None:
            raise Forbidden(LIMITED_TO_ROOMS)
        if environ.get("QUERY_STRING"):
            refuse_stray_parameters(parameters)

    def _look_up(self, digest: bytes) -> Key:
        with self._database.connection() as connection:
            key = key_in_force(connection, digest)
        if key is None:
            self._remembered.pop(digest, None)
            raise Unauthorized(UNKNOWN_KEY)
        self._remembered[digest] = key
        return key


def _needs_key(path: str) -> bool:
    return path == "/v1" or path.startswith("/v1/")


def _digest(environ: dict[str, Any]) -> bytes:
    scheme, _, secret = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthorized(NO_KEY)
    return hashed(secret.encode("latin-1", "replace").strip())
