"""Whole records: checked without storing, imported from files, and exported."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

import msgspec
from flask import Response, request
from marshmallow import fields
from werkzeug.exceptions import RequestEntityTooLarge

from events.files.readers import ReadOptions, read_stream
from events.files.readers.given_options import GivenOptions, filled_in, options_typed
from events.files.writers import RECORD_FORMATS, write_record
from events.games import GAME_NAMES
from events.languages import said
from events.model.batch import Batch
from events.model.fields import Choice, Id, Text
from service.api import limits
from service.api.answers import Answer, as_download, as_written_file, file_responses
from service.api.backend import backend, caller
from service.api.bodies import JSON, NDJSON_TYPES, body_type, events_in_body, uploaded_files
from service.api.gate import AUDITORS, EVERY_ROLE, OPERATORS, allow
from service.api.openapi import EVENT_BODIES, FILE_BODIES
from service.api.paging import page_of
from service.api.parameters import LanguageQuery, Number, PeriodQuery, about
from service.api.problems import request_language
from service.api.reports import Report
from service.api.routing import Routes
from service.usecases.events import Receipt
from service.usecases.records import Cursor, count_left_out, export_records, import_records
from service.usecases.selection import Chosen
from service.usecases.verify import TooLong, verify_upload

routes = Routes("records", "Checking, importing and exporting whole records.")

LINES_PER_WRITE = 1_000
REPORTS_PER_WRITE = 100


class ReadingQuery(LanguageQuery):
    zone = Text(64, metadata=about("The zone of times that state none, such as Asia/Shanghai or +08:00."))
    room = Id(metadata=about("The room of a foreign log, which has no ids."))
    players = Text(600, metadata=about("A foreign log's four players, by seat, between commas."))
    option = Text(
        2000, metadata=about("Options for records that lack them, and foreign logs: stake=10;tax=50.")
    )


class ExportQuery(PeriodQuery):
    match = Id()
    room = Id()
    player = Id()
    game = Choice(GAME_NAMES, "game")
    format = Choice(RECORD_FORMATS, "format", load_default="jsonl")
    after = Text(200, metadata=about("MATCH:SEQ of the last event already received."))
    limit = Number(1, 10**15, metadata=about("Stop after this many events."))


class Imported(Answer):
    stored = fields.Integer()
    repeated = fields.Integer()
    match_count = fields.Integer()
    matches = fields.List(fields.String(), metadata=about(f"The first {limits.MAX_PAGE:,} matches."))
    notices = fields.List(fields.String())


@routes.post("/verify")
@allow(EVERY_ROLE)
@routes.doc(requestBody={"required": True, "content": EVENT_BODIES | FILE_BODIES})
@routes.query(ReadingQuery)
@routes.response(200, page_of(Report, "Verified", notices=fields.List(fields.String())))
def verify_record(query: dict[str, Any]) -> Response:
    """Check a record without storing it, and give each match's report.

    JSON and NDJSON are held to the strict format, as when they are sent for storing.
    Any other content type is read as a file, in whatever format and spelling an import takes.
    More than 10,000 matches or 1,000,000 events are a 413.
    """
    notices: list[str] = []
    try:
        if body_type(request.environ) in (JSON, *NDJSON_TYPES):
            given = _given_options(query)
            reports = verify_upload(filled_in(iter([events_in_body(request.environ)]), given), query["lang"])
        else:
            with _uploaded_batches(query, notices) as batches:
                reports = verify_upload(batches, query["lang"])
    except TooLong as refusal:
        raise RequestEntityTooLarge(refusal.message) from None
    return Response(_streamed_page(reports, notices), content_type=JSON)


@routes.post("/imports")
@allow(OPERATORS)
@routes.doc(requestBody={"required": True, "content": FILE_BODIES})
@routes.query(ReadingQuery)
@routes.response(200, Imported)
def import_files(query: dict[str, Any]) -> dict[str, Any]:
    """Import a file, sent as the body, or the files of a multipart form.

    Everything is checked before anything is stored, and sending a file again is safe.
    """
    notices: list[str] = []
    with _uploaded_batches(query, notices) as batches:
        imported = import_records(caller(), batches)
    backend().metrics.count_events(Receipt(imported.stored, imported.repeated))
    return {
        "stored": imported.stored,
        "repeated": imported.repeated,
        "match_count": len(imported.matches),
        "matches": imported.matches[: limits.MAX_PAGE],
        "notices": notices + [said(notice, request_language()) for notice in imported.notices],
    }


@routes.get("/export")
@allow(AUDITORS)
@routes.doc(responses=file_responses(*RECORD_FORMATS))
@routes.query(ExportQuery)
@routes.response(200)
def export(query: dict[str, Any]) -> Response:
    """Stored events as they were sent, as one file that ends with their count.

    Matches whose play has expired are left out, and the header `Paipu-Expired` counts them.
    """
    room, match = query.get("room"), query.get("match")
    after = Cursor.parse(query["after"]) if "after" in query else None
    period = query.get("since"), query.get("until")
    chosen = Chosen(room, query.get("game"), query.get("player"), *period, [match] if match else ())
    lines = islice(export_records(caller(), chosen, after), query.get("limit", sys.maxsize))
    name, format = match or room or "paipu", query["format"]
    if format == "jsonl":
        file = as_download(name, format, _with_closing_count(lines))
    else:
        file = as_written_file(name, format, lambda out: write_record(out, format, lines))
    if expired := count_left_out(caller(), chosen):
        file.headers["Paipu-Expired"] = str(expired)
    return file


def _given_options(query: dict[str, Any]) -> GivenOptions:
    return options_typed([query["option"]] if query.get("option") else [])


@contextmanager
def _uploaded_batches(query: dict[str, Any], notices: list[str]) -> Iterator[Iterator[Batch]]:
    def notice(sentence: str) -> None:
        if len(notices) < limits.MAX_PAGE:
            notices.append(said(sentence, request_language()))

    players = tuple(player.strip() for player in query["players"].split(",")) if "players" in query else None
    given = _given_options(query)
    with uploaded_files() as files:
        options = ReadOptions(
            query.get("zone"), query.get("room"), players, limits.MAX_UPLOAD_UNPACKED // len(files), given
        )
        yield chain.from_iterable(read_stream(file, name, options, notice) for name, file in files)


def _streamed_page(reports: Iterator[dict[str, Any]], notices: list[str]) -> Iterator[bytes]:
    yield b'{"items":['
    comma = b""
    while block := list(islice(reports, REPORTS_PER_WRITE)):
        yield comma + msgspec.json.encode(block)[1:-1]
        comma = b","
    yield b'],"next":null,"notices":%b}\n' % msgspec.json.encode(notices)


def _with_closing_count(lines: Iterator[bytes]) -> Iterator[bytes]:
    count = 0
    while block := list(islice(lines, LINES_PER_WRITE)):
        count += len(block)
        yield b"\n".join(block) + b"\n"
    yield b'{"end":%d}\n' % count
