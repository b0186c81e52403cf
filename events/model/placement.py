"""Where a well-formed event may not stand in a match. The verifier and the store both hold input to this."""

from typing import NamedTuple

from events.languages import Sentence
from events.model.sameness import foreign_field
from events.model.types import Event, MatchStarted


class Misplaced(NamedTuple):
    field: str
    message: Sentence


def misplaced_start(event: Event) -> Misplaced | None:
    """`match_started` is seq 1, and seq 1 is `match_started`."""
    match, seq = event.match, event.seq
    if isinstance(event, MatchStarted) == (seq == 1):
        return None
    if seq == 1:
        en, zh = "seq 1 of match {!r} must be match_started", "对局 {!r} 的序号 1 必须是 match_started"
        return Misplaced("type", Sentence(en, zh).fill(match))
    en = "match_started must be seq 1 of match {!r}, not {}"
    zh = "对局 {!r} 的 match_started 序号必须是 1，而不是 {}"
    return Misplaced("seq", Sentence(en, zh).fill(match, seq))


def of_another_game(event: Event, game: str) -> Misplaced | None:
    field = foreign_field(event, game)
    if field is None:
        return None
    message = Sentence("this is a {} event, but match {!r} is {}", "这是 {} 的事件，但对局 {!r} 是 {}")
    return Misplaced(field, message.fill(event.only_in, event.match, game))
