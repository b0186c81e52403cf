"""Records as people have them, read as batches of events.

A file goes down through `sources` (folders and archives), `text` (encodings) and `formats` to its own reader.
"""

from events.readers.options import ReadOptions
from events.readers.sources import read_files, read_stream

__all__ = ["ReadOptions", "read_files", "read_stream"]
