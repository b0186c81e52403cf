"""A Flask route that inserts one row, under paipu's own gunicorn settings."""

import argparse
import os
import socket

from flask import Flask, request
from psycopg_pool import ConnectionPool

from service.runtime.web_server import THREADS, WebServer

TABLE = """
    CREATE TABLE lines (match text COLLATE "C", seq integer, line bytea NOT NULL, PRIMARY KEY (match, seq))
"""


class BareServer(WebServer):
    def load(self):
        url = os.environ["PAIPU_DATABASE_URL"]
        pool = ConnectionPool(url, min_size=THREADS, kwargs={"autocommit": True}, open=True)
        app = Flask(__name__)

        @app.get("/healthz")
        def health():
            return {}

        @app.post("/v1/events")
        def post_event():
            event = request.get_json()
            with pool.connection() as connection:
                row = event["match"], event["seq"], request.get_data()
                connection.execute("INSERT INTO lines VALUES (%s, %s, %b)", row)
            return {"stored": 1}

        return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--port", type=int)
    parser.add_argument("--workers", type=int)
    flags = parser.parse_args()
    BareServer(socket.create_server(("127.0.0.1", flags.port)), "", None, flags.workers).run()
