"""Holding arrivals to what is stored, for a request and for an import's dry pass alike."""

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from events.languages import Sentence
from events.model.decode import decode_stored
from events.model.limits import MAX_PROBLEMS
from events.model.malformed import Malformed, Problem
from events.model.types import MatchStarted
from events.refusals import Conflict, Forbidden
from events.store.arrivals import Arrival, difference
from events.store.database import Connection
from events.store.expired import expired_among
from events.store.lines import read_spans
from events.store.matches import StoredMatch

DIFFERS = Sentence(
    "match {!r} already has another event with seq {}: its {} differs",
    "对局 {!r} 已有另一条序号为 {} 的事件：两者的 {} 不同",
)


@dataclass(slots=True)
class Objections:
    """What keeps an input out. The lists hold the first problems of each kind; the rest are only counted."""

    malformed: list[Problem] = field(default_factory=list)
    conflicts: list[Problem] = field(default_factory=list)
    unstarted: list[Problem] = field(default_factory=list)
    matches: set[str] = field(default_factory=set)
    count: int = 0
    # Deals of a foreign log that were skipped, though they are stored under other options. No objection.
    under_other_options: int = 0

    def add(
        self,
        malformed: Iterable[Problem] = (),
        conflicts: Iterable[Problem] = (),
        unstarted: Iterable[Problem] = (),
    ) -> None:
        for kept, problems in (
            (self.malformed, malformed),
            (self.conflicts, conflicts),
            (self.unstarted, unstarted),
        ):
            for problem in problems:
                self.count += 1
                if problem.match is not None:
                    self.matches.add(problem.match)
                if len(kept) < MAX_PROBLEMS:
                    kept.append(problem)

    def raise_any(self) -> None:
        problems = (self.malformed + self.conflicts + self.unstarted)[:MAX_PROBLEMS]
        together = Malformed(problems, self.count - len(problems))
        if self.malformed:
            raise together
        if problems:
            first = problems[0]
            # Only a missing `match_started` can mend by itself, by arriving.
            retry = not self.conflicts
            raise Conflict(
                together.message, match=first.match, line=first.line, field=first.field, retry=retry
            )


def check_rooms(matches: Iterable[StoredMatch | MatchStarted], rooms: Collection[str] | None) -> None:
    for match in matches:
        if rooms is not None and match.room not in rooms:
            raise Forbidden(
                Sentence(
                    f"this key may not write to the room of match {match.match!r}",
                    f"此密钥无权写入对局 {match.match!r} 所在的房间",
                ),
                match=match.match,
            )


def object_to(
    connection: Connection,
    arrivals: Sequence[Arrival],
    matches: Mapping[str, StoredMatch],
    objections: Objections,
    empty: Container[str] = (),
) -> None:
    """Drop the events that are stored already, and say what keeps the others out.

    `matches` are those that the store knows; of them, the `empty` ones have no events yet.
    """
    known = {matches[a.match].no: a for a in arrivals if a.match in matches and a.match not in empty}
    for no in expired_among(connection, known) if known else ():
        arrival = known.pop(no)
        objections.add(conflicts=_drop_expired(arrival, matches[arrival.match]))
    spans = {no: (arrival.seqs[0], arrival.seqs[-1]) for no, arrival in known.items()}
    stored = read_spans(connection, spans) if spans else {}
    for arrival in arrivals:
        # Its own `match_started` names the game: if the store has another, that is the conflict to report.
        if start := arrival.started() or matches.get(arrival.match):
            objections.add(malformed=arrival.of_other_games(start.game))
        elif arrival.match not in objections.matches:
            message = Sentence(
                f"match {arrival.match!r} has no match_started, here or in the store: send that first",
                f"对局 {arrival.match!r} 没有 match_started（本次输入和存储中都没有）：请先发送它",
            )
            objections.add(unstarted=[arrival.problem(0, "match", message)])
    for no, lines in stored.items():
        if lines and known[no].foreign:
            objections.under_other_options += difference(lines[0], known[no].lines[0]) == "options"
        objections.add(conflicts=_drop_stored(known[no], lines))


def _drop_expired(arrival: Arrival, match: StoredMatch) -> list[Problem]:
    """An expired match takes no event. Only another match under its id can still be told from a repeat."""
    conflicts = []
    if (start := arrival.started()) and not arrival.foreign:
        said = start.game, start.room, list(start.players), start.at or match.received_at
        kept = match.game, match.room, match.players, match.started_at
        names = [
            name for name, a, b in zip(("game", "room", "players", "at"), said, kept, strict=True) if a != b
        ]
        conflicts = [arrival.problem(0, name, DIFFERS.fill(match.match, 1, name)) for name in names[:1]]
    arrival.keep(())
    arrival.expired = arrival.repeated
    return conflicts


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
            conflicts.append(arrival.problem(place, name, DIFFERS.fill(arrival.match, seq, name)))
    arrival.keep(place for place, seq in enumerate(arrival.seqs) if seq not in by_seq)
    return conflicts
