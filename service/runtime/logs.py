"""Logs as JSON, one line each, for paipu, gunicorn and Celery alike."""

import json
import logging
from datetime import UTC, datetime
from pathlib import Path

from service.runtime import settings

# Whatever else a record holds was passed as `extra`. Celery's `data` repeats its message at length.
_NOT_EXTRA = {*vars(logging.makeLogRecord({})), "message", "asctime", "data"}
_CHATTY = ("celery.app.trace", "celery.worker.strategy")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        for name, value in vars(record).items():
            if name not in _NOT_EXTRA:
                line.setdefault(name, value)
        if record.exc_info:
            line["exception"] = self.formatException(record.exc_info)
        # ASCII only, so that nobody's text can steer the terminal of whoever reads the log.
        return json.dumps(line, default=str)


def configure(file: Path | None = None) -> None:
    """Send every logger's lines to the file, or to standard error."""
    level = settings.log_level()
    handler = logging.FileHandler(file) if file else logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    # Celery's pool cuts this one off from the root, and tells through it of a process that died.
    pool = logging.getLogger("multiprocessing")
    pool.handlers, pool.propagate = [handler], False
    pool.setLevel(logging.WARNING)
    if level == "INFO":
        for name in _CHATTY:
            logging.getLogger(name).setLevel(logging.WARNING)
        # It warns of every attempt to connect; whoever needed the connection says so once.
        logging.getLogger("psycopg.pool").setLevel(logging.ERROR)
