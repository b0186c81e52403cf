"""Share links: signed tokens that open one match's closed deals until they expire."""

import hmac
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import UTC, datetime, timedelta

import msgspec

from events.refusals import Forbidden, NotFound
from events.store.database import Connection
from events.store.matches import StoredMatch, matches_numbered
from service.access.keys import Key

SIGNATURE_BYTES = 16


class Share(msgspec.Struct, frozen=True, array_like=True):
    """What a token says. Anyone can read it, so it names the match by number: an id may hold a name."""

    match_no: int
    expires_at: datetime
    hide_names: bool
    # The id of the key that made it. Revoking that key withdraws the link.
    key: str


def make_share(
    connection: Connection, key: Key, match: StoredMatch, lifetime: timedelta, *, hide_names: bool
) -> tuple[str, Share]:
    """A token, and what it says."""
    query = "INSERT INTO share_secret (secret) VALUES (%s) ON CONFLICT DO NOTHING"
    connection.execute(query, [secrets.token_bytes(32)])
    share = Share(match.no, (datetime.now(UTC) + lifetime).replace(microsecond=0), hide_names, key.id)
    return _token(connection, msgspec.msgpack.encode(share)), share


def open_share(connection: Connection, token: str) -> tuple[Share, StoredMatch]:
    try:
        claims = urlsafe_b64decode(token + "==")[:-SIGNATURE_BYTES]
    except ValueError:
        raise _unknown() from None
    # Whole tokens are compared, since base64 can spell the same bytes in several ways.
    if not hmac.compare_digest(token, _token(connection, claims)):
        raise _unknown()
    share = msgspec.msgpack.decode(claims, type=Share)
    if share.expires_at <= datetime.now(UTC):
        raise Forbidden("this link has expired; ask for a new one")
    if not connection.execute("SELECT FROM keys WHERE id = %s AND revoked_at IS NULL", [share.key]).rowcount:
        raise Forbidden("this link was withdrawn; ask for a new one")
    [match] = matches_numbered(connection, [share.match_no])
    return share, match


def _token(connection: Connection, claims: bytes) -> str:
    row = connection.execute("SELECT secret FROM share_secret").fetchone()
    if row is None:
        raise _unknown()
    signature = hmac.digest(row[0], claims, "sha256")[:SIGNATURE_BYTES]
    return urlsafe_b64encode(claims + signature).decode().rstrip("=")


def _unknown() -> NotFound:
    return NotFound("there is no such link; check that all of it was copied")
