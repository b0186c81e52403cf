"""Filling, sealing and tampering with a store, for the tests of the seal."""

import json

import msgspec

from events.model.bodies import read_body
from events.seal.check_tree import check_kept, check_seal
from events.seal.consistency import latest
from events.seal.evidence import evidence
from events.seal.formats import Checkpoint
from events.seal.notes import PublicKey
from events.seal.sealer import seal_next
from events.store.append import append
from events.store.decisions import Decision
from events.store.matches import find_match
from events.store.recording import record


def event(match, seq, room="88"):
    if seq == 1:
        start = {"type": "match_started", "game": "guandan", "room": room, "players": ["a", "b", "c", "丁"]}
        return {"match": match, "seq": 1, **start}
    return {"match": match, "seq": seq, "type": "noted", "what": f"第 {seq} 条"}


def post(database, events):
    append(database, read_body(json.dumps(events, ensure_ascii=False).encode(), False))


def write(database, match, *seqs):
    post(database, [event(match, seq) for seq in seqs])


def seal(database, folder):
    while seal_next(database, folder):
        pass


def rows(database, query, *values):
    with database.connection() as connection:
        return connection.execute(query, values or None).fetchall()


def tamper(database, *statements):
    """As the superuser, whom no trigger stops."""
    with database.transaction() as connection:
        connection.execute("SET LOCAL session_replication_role = replica")
        for statement in statements:
            connection.execute(*([statement] if isinstance(statement, str) else statement))


def decide(database, stream):
    with database.connection() as connection:
        record(connection, stream, Decision())


def key_of(database):
    with database.connection() as connection:
        return PublicKey.parse(latest(connection)["public_key"])


def checkpoint_of(database):
    with database.connection() as connection:
        return Checkpoint.open(latest(connection)["checkpoint"], key_of(database))


def bundle_of(database, match):
    with database.snapshot() as connection:
        return msgspec.to_builtins(evidence(connection, find_match(connection, match)))


def faults_in(database, folder):
    return [*check_kept(database, folder), *check_seal(database)]
