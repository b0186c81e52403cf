"""A small record, and short ways to write and read one."""

import io
import json
import zipfile
from dataclasses import dataclass

from events.files.readers import ReadOptions, read_files, read_stream
from events.files.writers import write_record
from events.languages import Sentence
from events.model.decode import load

RECORD = [
    {
        "match": "局一",
        "seq": 1,
        "type": "match_started",
        "game": "guandan",
        "room": "一号房",
        "players": ["张三", "李四", "Zoë", "007"],
    },
    {"match": "局一", "seq": 2, "type": "played", "seat": 0, "cards": ["HT", "HR"]},
    {"match": "局一", "seq": 3, "type": "passed", "seat": 1, "at": "2026-12-24T21:05:00+08:00"},
    {"match": "局一", "seq": 4, "type": "noted", "what": 'a "}" and a ]', "meta": {"a": [{"b": 1}]}},
]
EVENTS = [load(fields) for fields in RECORD]


@dataclass
class Read:
    batches: list
    notices: list

    def __post_init__(self):
        self.events = [event for batch in self.batches for event in batch.events]
        self.lines = [line for batch in self.batches for line in batch.lines]
        self.numbers = [number for batch in self.batches for number in batch.numbers]
        self.problems = [problem for batch in self.batches for problem in batch.problems]
        # So every test of a reader also holds its words to both languages.
        for words in (*self.notices, *(problem.message for problem in self.problems)):
            assert isinstance(words, Sentence), words

    @property
    def clean(self):
        assert self.problems == []
        return self.events

    @property
    def problem(self):
        (only,) = self.problems
        return only


class Pipe(io.RawIOBase):
    """Can't seek, and gives a few bytes at a time."""

    def __init__(self, data, step):
        self.data, self.step = io.BytesIO(data), step

    def read(self, size):
        return self.data.read(min(size, self.step))


def read(data, *, step=None, **options):
    data = data.encode() if isinstance(data, str) else data
    notices = []
    stream = Pipe(data, step) if step else io.BytesIO(data)
    return Read(list(read_stream(stream, "in", ReadOptions(**options), notices.append)), notices)


def read_paths(*paths, progress=None):
    notices = []
    return Read(list(read_files(list(map(str, paths)), ReadOptions(), notices.append, progress)), notices)


def jsonl(record=RECORD):
    return "".join(json.dumps(fields, ensure_ascii=False) + "\n" for fields in record)


def written(format, record=RECORD):
    out = io.BytesIO()
    write_record(out, format, [json.dumps(fields).encode() for fields in record])
    return out.getvalue()


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def respelt(type, zone=None, **fields):
    """One event, read from a line of JSON."""
    return read(jsonl([{"match": "m", "seq": 2, "type": type, **fields}]), zone=zone)
