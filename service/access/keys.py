"""Keys: what each may do, and making, finding and revoking them."""

import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256
from typing import Literal, get_args

from events.languages import Sentence
from events.refusals import Forbidden, NotFound
from events.store.database import Connection
from events.store.decisions import Decision, lock_stream
from events.store.recording import record

Role = Literal["server", "viewer", "auditor", "operator"]
ROLES: tuple[Role, ...] = get_args(Role)

STREAM = "keys"
COLUMNS = "id, role, rooms, label, created_at, created_by, revoked_at"
# A key that is limited to rooms knows only of keys that are at least as limited.
WITHIN = "(%(rooms)s::text[] IS NULL OR rooms <@ %(rooms)s::text[])"


@dataclass(frozen=True, slots=True)
class Key:
    id: str
    role: Role
    # None is every room.
    rooms: list[str] | None
    label: str | None
    created_at: datetime
    created_by: str | None
    revoked_at: datetime | None

    @property
    def sees_open_deals(self) -> bool:
        return self.role in ("auditor", "operator")

    def covers(self, room: str) -> bool:
        return self.rooms is None or room in self.rooms

    def narrowed(self, room: str | None) -> list[str] | None:
        """The rooms to search: the one asked for if this key covers it, else all of the key's."""
        if room is None:
            return self.rooms
        return [room] if self.covers(room) else []


class KeyMade(Decision, frozen=True, kw_only=True, tag="key_made"):
    id: str
    role: Role
    rooms: list[str] | None = None


class KeyRevoked(Decision, frozen=True, kw_only=True, tag="key_revoked"):
    id: str


def new_secret() -> str:
    return f"paipu_{secrets.token_urlsafe(32)}"


def hashed(secret: bytes) -> bytes:
    """A made secret is 256 random bits, so a slow hash would add nothing but time to each request."""
    return sha256(secret).digest()


def key_in_force(connection: Connection, digest: bytes) -> Key | None:
    query = f"SELECT {COLUMNS} FROM keys WHERE hash = %s AND revoked_at IS NULL"
    row = connection.execute(query, [digest]).fetchone()
    return Key(*row) if row else None


def make_key(
    connection: Connection,
    role: Role,
    rooms: Collection[str] | None = None,
    label: str | None = None,
    *,
    by: Key | None = None,
) -> tuple[Key, str]:
    """A new key and its secret, which can't be had again."""
    if by and by.rooms is not None and (rooms is None or not all(map(by.covers, rooms))):
        raise Forbidden(
            Sentence(
                "a key that is limited to rooms can make keys only for those rooms",
                "限定房间的密钥只能为这些房间创建密钥",
            ),
            field="rooms",
        )
    secret = new_secret()
    return _add(connection, hashed(secret.encode()), role, rooms, label, by.id if by else None), secret


def list_keys(
    connection: Connection,
    rooms: list[str] | None,
    after: tuple[datetime, str] | None,
    limit: int | None,
    *,
    revoked: bool = False,
) -> list[Key]:
    """The keys in force, or else the revoked ones, oldest first."""
    query = f"""
        SELECT {COLUMNS} FROM keys
        WHERE (revoked_at IS NOT NULL) = %(revoked)s AND {WITHIN}
          AND (%(id)s::text IS NULL OR (created_at, id) > (%(at)s::timestamptz, %(id)s))
        ORDER BY created_at, id LIMIT %(limit)s
    """
    at, key_id = after or (None, None)
    values = {"revoked": revoked, "rooms": rooms, "at": at, "id": key_id, "limit": limit}
    return [Key(*row) for row in connection.execute(query, values)]


def labels_of(connection: Connection, ids: Iterable[str | None]) -> dict[str, str]:
    """The label of each of these keys that has one, revoked or not."""
    query = "SELECT id, label FROM keys WHERE id = ANY(%s::text[]) AND label IS NOT NULL"
    return dict(connection.execute(query, [list(set(ids))]).fetchall())


def revoke_key(connection: Connection, key_id: str, *, by: Key | None = None) -> None:
    """Revoking a key again changes nothing."""
    with connection.transaction():
        lock_stream(connection, STREAM)
        query = f"SELECT revoked_at FROM keys WHERE id = %(id)s AND {WITHIN}"
        row = connection.execute(query, {"id": key_id, "rooms": by.rooms if by else None}).fetchone()
        if row is None:
            raise NotFound(
                Sentence(f"there is no key with the id {key_id!r}", f"没有 ID 为 {key_id!r} 的密钥")
            )
        if row[0] is None:
            revoker = by.id if by else None
            query = "UPDATE keys SET revoked_at = now(), revoked_by = %s WHERE id = %s"
            connection.execute(query, [revoker, key_id])
            record(connection, STREAM, KeyRevoked(id=key_id, key=revoker))


def adopt_first_key(connection: Connection, secret: bytes, label: str, *, chosen: bool) -> bool:
    """Make `secret` an operator's key, unless it was revoked. The caller holds the lock on `STREAM`.

    A secret that somebody has `chosen` replaces every earlier first key, and may come back after being
    replaced. One that an operator revoked never does.
    """
    digest = hashed(secret)
    if key_in_force(connection, digest):
        return True
    revokers = connection.execute("SELECT revoked_by FROM keys WHERE hash = %s", [digest]).fetchall()
    if any(revoker or not chosen for (revoker,) in revokers):
        return False
    if chosen:
        query = "SELECT id FROM keys WHERE first AND revoked_at IS NULL"
        for (key_id,) in connection.execute(query).fetchall():
            revoke_key(connection, key_id)
    _add(connection, digest, "operator", None, label, None, first=True)
    return True


def _add(
    connection: Connection,
    digest: bytes,
    role: Role,
    rooms: Collection[str] | None,
    label: str | None,
    maker: str | None,
    *,
    first: bool = False,
) -> Key:
    query = f"""
        INSERT INTO keys (id, hash, role, rooms, label, created_by, first)
        VALUES (%s, %s, %s, %s, %s, %s, %s) RETURNING {COLUMNS}
    """
    listed = None if rooms is None else sorted(set(rooms))
    with connection.transaction():
        [row] = connection.execute(
            query, [f"k{secrets.token_hex(6)}", digest, role, listed, label, maker, first]
        )
        key = Key(*row)
        record(connection, STREAM, KeyMade(id=key.id, role=role, rooms=listed, key=maker))
    return key
