"""The archive's state, as its routes and the status give it."""

from marshmallow import fields

from service.api.answers import Answer
from service.api.parameters import about
from service.usecases.archive import CAUSES


class ArchiveTrouble(Answer):
    cause = fields.String(metadata={"enum": list(CAUSES)})
    message = fields.String()


class AskedArchiving(Answer):
    before = fields.DateTime()
    asked_at = fields.DateTime()
    finished_at = fields.DateTime(allow_none=True)
    left = fields.Integer(metadata=about("Matches that were due, but not ready, and stay in the database."))
    error = fields.String(allow_none=True, metadata=about("The cause for which the last try failed."))


class ArchiveState(Answer):
    files = fields.Integer()
    matches = fields.Integer()
    events = fields.Integer()
    bytes = fields.Integer()
    after_days = fields.Integer(allow_none=True, metadata=about("The schedule, if there is one."))
    trouble = fields.Nested(ArchiveTrouble, allow_none=True, metadata=about("Why it can't be read."))
    asked = fields.Nested(
        AskedArchiving, allow_none=True, metadata=about("What workers were last asked for.")
    )
