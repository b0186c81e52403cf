"""Holding arrivals to what is stored, for a request and for an import's dry pass alike."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from events.decode import decode_stored
from events.malformed import Problem
from events.store.arrivals import Arrival, difference
from events.store.database import Connection
from events.store.matches import StoredMatch, read_spans


@dataclass(slots=True)
class Objections:
    malformed: list[Problem] = field(default_factory=list)
    conflicts: list[Problem] = field(default_factory=list)
    unstarted: list[Problem] = field(default_factory=list)


def object_to(
    connection: Connection,
    arrivals: Sequence[Arrival],
    matches: Mapping[str, StoredMatch],
    empty: Container[str] = (),
) -> Objections:
    """Drop the events that are stored already, and say what keeps the others out.

    `matches` are those that the store knows; of them, the `empty` ones have no events yet.
    """
    objections = Objections()
    known = {matches[a.match].no: a for a in arrivals if a.match in matches and a.match not in empty}
    spans = {no: (arrival.seqs[0], arrival.seqs[-1]) for no, arrival in known.items()}
    stored = read_spans(connection, spans) if spans else {}
    for arrival in arrivals:
        # Its own `match_started` names the game: if the store has another, that is the conflict to report.
        start = arrival.started() or matches.get(arrival.match)
        if start:
            objections.malformed += arrival.of_other_games(start.game)
        else:
            message = f"match {arrival.match!r} has no match_started, here or in the store: send that first"
            objections.unstarted.append(arrival.problem(0, "match", message))
    for no, lines in stored.items():
        objections.conflicts += _drop_stored(known[no], lines)
    return objections


def _drop_stored(arrival: Arrival, stored: list[bytes]) -> list[Problem]:
    if not stored:
        return []
    if arrival.foreign or arrival.lines == stored:
        arrival.keep(())
        return []
    by_seq = {event.seq: line for event, line in zip(decode_stored(stored), stored, strict=True)}
    conflicts = []
    for place, (seq, line) in enumerate(zip(arrival.seqs, arrival.lines, strict=True)):
        if seq in by_seq and (name := difference(by_seq[seq], line)):
            message = f"match {arrival.match!r} already has another event with seq {seq}: its {name} differs"
            conflicts.append(arrival.problem(place, name, message))
    arrival.keep(place for place, seq in enumerate(arrival.seqs) if seq not in by_seq)
    return conflicts
