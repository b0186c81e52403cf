"""Why a well-formed request was not carried out, in words for whoever made it."""

from typing import Any


class Refusal(Exception):
    """`facts` are JSON values that a program can act on."""

    def __init__(self, message: str, **facts: Any) -> None:
        super().__init__(message)
        self.message = message
        self.facts = facts


class Invalid(Refusal):
    """The request makes no sense as it stands."""


class Forbidden(Refusal):
    """The key may not do this."""


class NotFound(Refusal):
    """There is no such match, event, case or job."""


class Gone(Refusal):
    """The match was here, and its play has expired."""


class Conflict(Refusal):
    """What is stored rules this out."""


class Unavailable(Refusal):
    """A server that paipu needs is down; the same request may work later."""
