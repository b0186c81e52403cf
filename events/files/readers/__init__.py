"""Records as people have them, read as batches of events.

A file goes down through `sources` (folders and archives), `text` (encodings) and `formats` to its own reader.
"""

from events.files.readers.in_memory import read_events
from events.files.readers.options import ReadOptions
from events.files.readers.sources import read_files, read_stream

__all__ = ["ReadOptions", "read_events", "read_files", "read_stream"]
