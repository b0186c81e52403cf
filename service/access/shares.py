"""Share links: signed tokens that open one match's closed deals until they expire or are withdrawn."""

import hmac
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import msgspec

from events.languages import Sentence
from events.refusals import Forbidden, Gone, NotFound
from events.store.database import Connection
from events.store.expired import expired_among
from events.store.matches import StoredMatch, matches_numbered
from service.access.keys import Key

SIGNATURE_BYTES = 16
SALT_BYTES = 6
ID_LENGTH = 20

UNKNOWN = Sentence("there is no such link; check that all of it was copied", "链接不存在，请检查是否复制完整")
EXPIRED = Sentence("this link has expired; ask for a new one", "链接已过期，请索取新链接")
GONE = Sentence("the play of this match has expired and was removed", "这场对局的牌谱已到期清除")
WITHDRAWN = Sentence("this link was withdrawn; ask for a new one", "链接已被撤回，请索取新链接")


class Share(msgspec.Struct, frozen=True, array_like=True):
    """What a token says. Anyone can read it, so it names the match by number: an id may hold a name."""

    match_no: int
    expires_at: datetime
    hide_names: bool
    # The id of the key that made it. Revoking that key withdraws the link.
    key: str
    # Tells apart two links made in one second. Those of version 1.0.0 have none.
    salt: bytes = b""


class Link(msgspec.Struct, frozen=True):
    """What is kept of a link, which is not enough to open it."""

    id: str
    expires_at: datetime
    hide_names: bool
    created_by: str
    withdrawn_at: datetime | None


def make_share(
    connection: Connection, key: Key, match: StoredMatch, lifetime: timedelta, *, hide_names: bool
) -> tuple[str, Link]:
    """A token, which can't be had again, and the link that it is."""
    query = "INSERT INTO share_secret (secret) VALUES (%s) ON CONFLICT DO NOTHING"
    connection.execute(query, [secrets.token_bytes(32)])
    expires_at = (datetime.now(UTC) + lifetime).replace(microsecond=0)
    share = Share(match.no, expires_at, hide_names, key.id, secrets.token_bytes(SALT_BYTES))
    token = _token(connection, msgspec.msgpack.encode(share))
    _keep(connection, token, share)
    return token, Link(id_of(token), expires_at, hide_names, key.id, None)


def open_share(connection: Connection, token: str) -> tuple[Share, StoredMatch]:
    share = _read(connection, token)
    if share.expires_at <= datetime.now(UTC):
        raise Forbidden(EXPIRED, link="expired")
    query = """
        SELECT FROM keys WHERE id = %s AND revoked_at IS NULL
          AND NOT EXISTS (SELECT FROM shares WHERE id = %s AND withdrawn_at IS NOT NULL)
    """
    if not connection.execute(query, [share.key, id_of(token)]).rowcount:
        raise Forbidden(WITHDRAWN, link="withdrawn")
    if expired_among(connection, [share.match_no]):
        raise Gone(GONE, link="gone")
    [match] = matches_numbered(connection, [share.match_no])
    return share, match


def list_links(
    connection: Connection, match: StoredMatch, after: tuple[datetime, str] | None, limit: int
) -> list[Link]:
    """A match's links that have not expired, the first to do so first."""
    query = """
        SELECT shares.id, expires_at, hide_names, shares.created_by, least(withdrawn_at, revoked_at)
        FROM shares JOIN keys ON keys.id = shares.created_by
        WHERE match_no = %s AND expires_at > now() AND (expires_at, shares.id) > (%s, %s)
        ORDER BY expires_at, shares.id LIMIT %s
    """
    position = after or (datetime.min.replace(tzinfo=UTC), "")
    return [Link(*row) for row in connection.execute(query, [match.no, *position, limit])]


def withdraw(connection: Connection, key: Key, match: StoredMatch, link: str) -> None:
    """`link` is an id or a token. Withdrawing it again changes nothing."""
    if len(link) > ID_LENGTH:
        _keep(connection, link, _read(connection, link))
        link = id_of(link)
    query = """
        UPDATE shares
        SET withdrawn_at = coalesce(withdrawn_at, now()), withdrawn_by = coalesce(withdrawn_by, %s)
        WHERE id = %s AND match_no = %s
    """
    if "\0" in link or not connection.execute(query, [key.id, link, match.no]).rowcount:
        raise NotFound(UNKNOWN)


def id_of(token: str) -> str:
    return sha256(token.encode()).hexdigest()[:ID_LENGTH]


def _keep(connection: Connection, token: str, share: Share) -> None:
    query = """
        INSERT INTO shares (id, match_no, expires_at, hide_names, created_by) VALUES (%s, %s, %s, %s, %s)
        ON CONFLICT DO NOTHING
    """
    connection.execute(query, [id_of(token), share.match_no, share.expires_at, share.hide_names, share.key])


def _read(connection: Connection, token: str) -> Share:
    try:
        claims = urlsafe_b64decode(token + "==")[:-SIGNATURE_BYTES]
    except ValueError:
        raise NotFound(UNKNOWN) from None
    # Whole tokens are compared, since base64 can spell the same bytes in several ways.
    if not hmac.compare_digest(token, _token(connection, claims)):
        raise NotFound(UNKNOWN)
    return msgspec.msgpack.decode(claims, type=Share)


def _token(connection: Connection, claims: bytes) -> str:
    row = connection.execute("SELECT secret FROM share_secret").fetchone()
    if row is None:
        raise NotFound(UNKNOWN)
    signature = hmac.digest(row[0], claims, "sha256")[:SIGNATURE_BYTES]
    return urlsafe_b64encode(claims + signature).decode().rstrip("=")
