"""The other programs' logs of Guandan that paipu reads."""

from events.files.readers.foreign import ForeignLog
from events.games.guandan.njupt import is_capture, read_capture

FOREIGN_LOGS = [ForeignLog(is_capture, read_capture)]
