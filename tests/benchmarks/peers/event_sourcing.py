"""The `eventsourcing` package on PostgreSQL: an aggregate for each match, saved once for each deal."""

import json
import sys

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from psycopg.conninfo import conninfo_to_dict


class Match(Aggregate):
    def __init__(self, body):
        pass

    @event("Moved")
    def move(self, body):
        pass


def main(url, path):
    server = {f"POSTGRES_{name.upper()}": value for name, value in conninfo_to_dict(url).items()}
    # The socket asks for no password, but the package does.
    settings = {"PERSISTENCE_MODULE": "eventsourcing.postgres", "POSTGRES_PASSWORD": "unused"}
    application, match = Application(env=server | settings), None
    with open(path, encoding="utf-8") as file:
        for body in map(json.loads, file):
            if body["seq"] == 1:
                if match:
                    application.save(match)
                match, dealt = Match(body), False
                continue
            if body["type"] == "dealt":
                if dealt:
                    application.save(match)
                dealt = True
            match.move(body)
    application.save(match)
    application.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
