"""The other programs' logs of Guandan that paipu reads."""

from events.guandan.njupt import is_capture, read_capture
from events.readers.foreign import ForeignLog

FOREIGN_LOGS = [ForeignLog(is_capture, read_capture)]
