"""Every limit on a record. Each is far above what real play needs."""

MAX_LINE_BYTES = 1 << 20
MAX_ID_LENGTH = 128
# Also the most events that a match can have.
MAX_SEQ = 1_000_000
MAX_OPTION = 1_000_000
MAX_POINTS = 10**15
# Characters in the `what` of a note.
MAX_TEXT_LENGTH = 10_000
# Cards, tiles or seats in one list. A list that is merely too long for the rules is a finding.
MAX_LIST_LENGTH = 1_000
# `meta` is measured as compact JSON, and is itself the first level.
MAX_META_BYTES = 64 << 10
MAX_META_DEPTH = 64
# Python's own bound on reading an integer. Only `meta` can hold one so long.
MAX_DIGITS = 4_300
# Well inside what `datetime` holds, so that a time can be shown in any zone.
FIRST_YEAR = 1900
LAST_YEAR = 9998

# How many problems a refusal lists: in all, and for one event.
MAX_PROBLEMS = 100
MAX_PROBLEMS_IN_EVENT = 10
