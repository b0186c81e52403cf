"""`?format=csv|tsv|xlsx`: a whole list as a file to save."""

from flask import Response
from marshmallow import Schema

from events.files.sheets import SHEET_FORMATS
from events.model.fields import Choice
from service.api.answers import as_written_file, file_responses
from service.api.parameters import about
from service.usecases.sheets import Sheet

SHEET_RESPONSES = file_responses(*SHEET_FORMATS)


class SheetQuery(Schema):
    format = Choice(
        ("json", *SHEET_FORMATS), "format", load_default="json", metadata=about("A sheet is not paged.")
    )


def download(sheet: Sheet, format: str) -> Response:
    return as_written_file(sheet.name, format, lambda file: sheet.write(file, format))
