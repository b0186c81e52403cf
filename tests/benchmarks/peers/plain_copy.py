"""One binary COPY, of rows that are ready on disk, into a table shaped and keyed like paipu's `events`."""

import sys

import psycopg

TABLE = """
    CREATE TABLE lines (match_no bigint, seq integer, line bytea NOT NULL, PRIMARY KEY (match_no, seq))
"""


def main(url, rows):
    with (
        psycopg.connect(url) as connection,
        connection.cursor().copy("COPY lines FROM STDIN (FORMAT binary)") as copy,
        open(rows, "rb") as file,
    ):
        while chunk := file.read(1 << 17):
            copy.write(chunk)


if __name__ == "__main__":
    main(*sys.argv[1:])
