"""Asking for old matches to be archived, and listing the archive's files."""

from operator import itemgetter
from typing import Any

from marshmallow import Schema, fields

from events.model.fields import Text
from service.api.answers import Answer
from service.api.archive_schemas import ArchiveState
from service.api.backend import caller
from service.api.gate import OPERATORS, allow
from service.api.paging import PageQuery, page_of, paged, position_in
from service.api.parameters import about
from service.api.problems import request_language
from service.api.routing import Routes
from service.usecases import archive

routes = Routes("archive", "Old matches, kept outside the database.")


class ArchiveRequest(Schema):
    before = Text(64, required=True, metadata=about("RFC 3339, or a date in Asia/Shanghai."))


class ArchiveFile(Answer):
    name = fields.String()
    size = fields.Integer()
    sha256 = fields.String()
    matches = fields.Integer()
    events = fields.Integer()
    written_at = fields.DateTime()


@routes.post("/archive")
@allow(OPERATORS, all_rooms=True)
@routes.body(ArchiveRequest)
@routes.response(202, ArchiveState)
def post_archive(body: dict[str, Any]) -> dict[str, Any] | None:
    """Have a worker archive the matches that were over or idle by then. `/v1/status` shows how it goes."""
    return archive.ask_to_archive(caller(), body["before"], request_language())


@routes.get("/archive/files")
@allow(OPERATORS, all_rooms=True)
@routes.query(PageQuery)
@routes.response(200, page_of(ArchiveFile))
def get_archive_files(query: dict[str, Any]) -> dict[str, Any]:
    """The archive's files, oldest first."""
    rows = archive.list_files(caller(), position_in(query, int) or 0, query["limit"] + 1)
    return paged(rows, query, itemgetter("no"))
