"""Whether the store can take writes now, and if not, why."""

from contextlib import suppress

from psycopg.errors import ConfigurationLimitExceeded

from events.store.database import Database
from events.store.trouble import (
    DISK_FULL,
    NOT_PERMITTED,
    READ_ONLY,
    DatabaseTrouble,
    Trouble,
    is_full,
)

ABILITIES = """
    SELECT current_setting('transaction_read_only') = 'on', has_table_privilege('events', 'INSERT')
"""
# A small write would fit in a page that a table already has. With so little memory these rows go to a
# temporary file, which takes half a megabyte of the disk for a moment and changes nothing.
TAKE_SPACE = """
    SET LOCAL work_mem = '64kB';
    SELECT count(*) FROM unnest(array_fill(repeat('x', 4000), '{128}'))
"""


def write_trouble(database: Database) -> Trouble | None:
    if is_full(database.disk):
        return DISK_FULL
    try:
        trouble = _probe(database)
        if trouble is READ_ONLY:
            # It may be only this session that still is.
            database.reconnect()
            trouble = _probe(database)
    except DatabaseTrouble as refusal:
        return refusal.trouble
    return trouble


def _probe(database: Database) -> Trouble | None:
    with database.connection() as connection:
        [(read_only, permitted)] = connection.execute(ABILITIES)
        if read_only or not permitted:
            return READ_ONLY if read_only else NOT_PERMITTED
        # A server may forbid temporary files.
        with suppress(ConfigurationLimitExceeded), connection.transaction():
            connection.execute(TAKE_SPACE)
    return None
