"""Ed25519 keys, and the notes that they sign, in the C2SP signed-note format."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import TYPE_CHECKING

from events.refusals import Invalid

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

ED25519 = b"\1"
KEY_BYTES = 32


class Unproven(Invalid):
    """A signature or a proof that doesn't hold."""


def to_base64(data: bytes) -> str:
    return b64encode(data).decode()


def from_base64(text: str) -> bytes:
    """Raises ValueError unless this is the one way to write the bytes."""
    data = b64decode(text, validate=True)
    if to_base64(data) != text:
        raise ValueError("not canonical base64")
    return data


@dataclass(frozen=True)
class PublicKey:
    name: str
    raw: bytes

    @classmethod
    def parse(cls, text: str) -> "PublicKey":
        try:
            name, _, encoded = text.split("+", 2)
            key = cls(name, from_base64(encoded)[1:])
            if len(key.raw) == KEY_BYTES and str(key) == text:
                return key
        except ValueError:
            pass
        raise Invalid("this is not a public key: give the whole `public_key` of GET /v1/checkpoint")

    def __str__(self) -> str:
        return f"{self.name}+{self.id.hex()}+{to_base64(ED25519 + self.raw)}"

    @cached_property
    def id(self) -> bytes:
        return sha256(self.name.encode() + b"\n" + ED25519 + self.raw).digest()[:4]

    def note(self, text: str, signature: bytes) -> str:
        return f"{text}\n— {self.name} {to_base64(self.id + signature)}\n"

    def signed(self, text: str, signature: bytes) -> bool:
        # Every command that reads events imports this module, and few check a signature.
        from cryptography.exceptions import InvalidSignature
        from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

        try:
            Ed25519PublicKey.from_public_bytes(self.raw).verify(signature, text.encode())
        except (InvalidSignature, ValueError):
            return False
        return True

    def open(self, note: str, what: str) -> str:
        """The text of a note that this key signed. Other keys' signatures are passed over."""
        text, _, lines = note.rpartition("\n\n")
        try:
            signatures = [_signature(line) for line in lines.removesuffix("\n").split("\n")]
        except ValueError:
            signatures = []
        if not (text and signatures and lines.endswith("\n")):
            raise Unproven(f"{what} is not a signed note")
        ours = [signed[4:] for name, signed in signatures if (name, signed[:4]) == (self.name, self.id)]
        if not ours:
            raise Unproven(f"{what} is signed by another key, {signatures[0][0][:80]}, not by {self.name}")
        if not all(self.signed(text + "\n", signature) for signature in ours):
            raise Unproven(f"{what} is not what the key signed")
        return text + "\n"


class SigningKey:
    """Its name comes from the key alone, so the public key stays the same under every origin."""

    def __init__(self, private: "Ed25519PrivateKey") -> None:
        self.private = private
        raw = private.public_key().public_bytes_raw()
        self.public = PublicKey(f"paipu/{sha256(raw).hexdigest()[:12]}", raw)

    def signature(self, text: str) -> bytes:
        return self.private.sign(text.encode())

    def sign(self, text: str) -> str:
        return self.public.note(text, self.signature(text))


def _signature(line: str) -> tuple[str, bytes]:
    dash, name, encoded = line.split(" ")
    if dash != "—":
        raise ValueError("not a signature line")
    return name, from_base64(encoded)
