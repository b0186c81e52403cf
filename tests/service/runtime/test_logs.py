"""A log entry is one line of JSON, and a log doesn't grow for ever."""

import json
import logging

from service.runtime.embedded import folder
from service.runtime.logs import JsonFormatter


def test_an_entry_is_one_plain_line_with_its_extra_fields_and_its_exception():
    error = ValueError("two\nlines")
    record = logging.getLogger("paipu").makeRecord(
        "paipu",
        logging.ERROR,
        "",
        0,
        "match %s",
        ("武汉\n\x9b",),
        (ValueError, error, None),
        extra={"request_id": "r1"},
    )
    line = JsonFormatter().format(record)
    assert line.isascii()
    assert line.isprintable()
    entry = json.loads(line)
    assert entry.pop("time").endswith("+00:00")
    assert entry == {
        "level": "error",
        "logger": "paipu",
        "pid": record.process,
        "message": "match 武汉\n\x9b",
        "request_id": "r1",
        "exception": "ValueError: two\nlines",
    }


def test_a_full_log_is_moved_aside_under_its_writer(tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "LOG_BYTES", 10)
    log = tmp_path / "paipu.log"
    with log.open("ab", buffering=0) as writer:
        for line in (b"first\n", b"second\n", b"third\n"):
            writer.write(line)
            folder.rotate(log)
    assert (tmp_path / "paipu.log.1").read_text() == "first\nsecond\n"
    assert log.read_text() == "third\n"
