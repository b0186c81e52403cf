"""A deal as frames: each event, what it changed on the table, and what the rules say of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from operator import ne
from typing import Any

import msgspec

from events.languages import Language
from events.model.types import SEATS, Dealt, Event, Noted, Settled
from events.store.database import Connection
from events.store.matches import StoredMatch
from projections.games import game_named
from projections.games.game import Game, Line
from projections.games.sentences import NOTES
from projections.games.table import Settlement, Table
from projections.matches.put_right import note_on_findings, note_on_settlements
from projections.replay.outline import stray_report
from projections.replay.report import finding_report
from projections.replay.stored import Stretch, settlements_of

Json = dict[str, Any]
Path = list[str | int]


@dataclass(frozen=True, slots=True)
class Viewpoint:
    """Whose cards show: `seats` is None for all, and empty for a spectator."""

    seats: tuple[int, ...] | None = None
    # Leaves out whatever could say who played.
    anonymous: bool = False

    @property
    def name(self) -> str:
        return "all" if self.seats is None else "seat" if self.seats else "spectator"

    @property
    def explained(self) -> bool:
        """A spectator gets no sentences, since any of them may name a hidden card."""
        return self.seats != ()


def deal_frames(
    connection: Connection,
    match: StoredMatch,
    stretch: Stretch,
    viewpoint: Viewpoint,
    language: Language,
    after: int = 0,
) -> Json:
    """Play a stretch. Only its events later than `after` get a frame."""
    game, table = game_named(stretch.started.game), stretch.table
    events = events_of(stretch)
    frames: list[Json] = []
    before = None
    for event in events:
        if event.seq > after:
            frame = _frame(game, table, event, events[0].seq, viewpoint, language)
            view = table.view(viewpoint.seats)
            frames.append(frame | {"changes": list(changes(before, view, []))})
            before = view
        elif event is not stretch.started:
            table.apply(event)
    # Worded last, when it is known what the server paid.
    settlements = [
        _explained(game, each, viewpoint, language) for each in settlements_of(connection, match, stretch)
    ]
    paid_here = [frame["settles"] for frame in frames if "settles" in frame]
    note_on_settlements(connection, match.no, settlements + paid_here)
    for settlement in settlements + paid_here:
        _drop_debts(settlement)
    note_on_findings(connection, ((match.no, frame["finding"]) for frame in frames if "finding" in frame))
    return {
        "deal": table.deal,
        "seq": events[0].seq,
        "through": events[-1].seq,
        "last": stretch.last,
        "missing_seq": stretch.missing_seq,
        "ended": table.ended,
        "sight": viewpoint.name,
        "frames": frames,
        "settlements": settlements,
    }


def events_of(stretch: Stretch) -> Sequence[Event]:
    """A stretch's events, with `match_started` at the head of what comes before the first deal."""
    if stretch.events and isinstance(stretch.events[0], Dealt):
        return stretch.events
    return [stretch.started, *stretch.events]


def changes(before: Any, after: Any, path: Path) -> Iterator[list[Any]]:
    """What turns `before` into `after`: `[path, value]` sets, `[path, start, count, values]` splices."""
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys():
        for key, value in after.items():
            yield from changes(before[key], value, [*path, key])
    elif isinstance(before, list) and isinstance(after, list) and before and after:
        if len(before) == len(after) and any(isinstance(each, list) for each in after):
            for place, value in enumerate(after):
                yield from changes(before[place], value, [*path, place])
        else:
            start = _alike(before, after)
            end = _alike(before[start:][::-1], after[start:][::-1])
            yield [path, start, len(before) - start - end, after[start : len(after) - end]]
    else:
        yield [path, after]


def _alike(one: list[Any], other: list[Any]) -> int:
    """How many values the two lists begin with in common."""
    unlike = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(unlike, min(len(one), len(other)))


def _frame(
    game: Game, table: Table, event: Event, first: int, viewpoint: Viewpoint, language: Language
) -> Json:
    """Apply `event`, and tell of it. Its deal began at `first`."""
    known, awaited = len(table.findings), table.awaiting
    whole = _as_json(event)
    # A server's own note is free text, so it may name a player.
    unworded = viewpoint.anonymous and isinstance(event, Noted) and event.what not in NOTES
    if unworded:
        del whole["what"]
    seen = game.redact(whole, SEATS if viewpoint.seats is None else viewpoint.seats)
    # The explanation of another seat's draw would name the tile.
    hidden = "seat" in whole and seen != game.redact(whole, SEATS)
    lines = game.explain(table, event, language)
    frame: Json = {"seq": event.seq, "event": seen}
    if viewpoint.explained and not (hidden or unworded):
        frame |= _explanation(lines)
    if isinstance(event, Settled) and awaited and awaited.seq < first:
        frame["settles"] = _explained(game, awaited, viewpoint, language)
    elif table.strays and table.strays[-1].seq == event.seq and any(table.strays[-1].points):
        frame["settles"] = stray_report(table.strays[-1])
    if found := table.findings[known:]:
        frame["finding"] = finding_report(game, found[0], language)
        if not viewpoint.explained:
            del frame["finding"]["message"]
    return frame


def _explained(game: Game, settlement: Settlement, viewpoint: Viewpoint, language: Language) -> Json:
    lines = game.explain_settlement(settlement, language) if viewpoint.explained else []
    return settlement.report() | _explanation(lines)


def _drop_debts(settlement: Json) -> None:
    """An explanation ends with what each wrongly paid seat is owed, which a correction has settled."""
    if "put_right" in settlement and "explanation" in settlement and "paid" in settlement:
        debts = sum(map(ne, settlement["points"], settlement["paid"]))
        del settlement["explanation"][len(settlement["explanation"]) - debts :]


def _as_json(event: Event) -> Json:
    """An event less what the frame or the match's own description says."""
    fields: Json = msgspec.to_builtins(msgspec.structs.replace(event, meta=None))
    return {name: value for name, value in fields.items() if name not in ("match", "seq", "room", "players")}


def _explanation(lines: list[Line]) -> Json:
    return {"explanation": [{"text": line.text, "rules": line.rules} for line in lines]} if lines else {}
