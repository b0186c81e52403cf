"""A deal's tally: the choices that its players made themselves, packed two bytes to a choice."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from struct import pack, unpack
from typing import NamedTuple

from msgspec import msgpack

from events.model.limits import MAX_SEQ
from events.model.types import SEATS, Event, Noted
from projections.fair_play.closed_deals import cut_at_deals
from projections.games.fair_play import Choice, fair_play_of
from projections.games.table import Table

# A bit for each seat that a bot plays for (托管), and above those a bit for each that is disconnected.
AUTO_PLAY, DISCONNECTED = 0x01, 0x10
SETS = {"auto_play": AUTO_PLAY, "disconnected": DISCONNECTED}
CLEARS = {"manual_play": AUTO_PLAY | DISCONNECTED, "reconnected": DISCONNECTED}

# A choice's code holds, from the top: its favour (three bits), giver and taker (two each), then its `CASE`.
FAVOUR_SHIFT, GIVER_SHIFT, TAKER_SHIFT = 13, 11, 9
# Whether it is a control, its situation (seven bits), and whether the favour was done.
CASE, CONTROL, DONE = 0x1FF, 0x100, 0x1


class Tally(NamedTuple):
    # Of its `dealt`.
    seq: int
    # Who was away when it was dealt.
    away: int
    # Each choice's code.
    choices: bytes
    # How far each choice's `seq` is from the one before.
    moves: bytes

    def codes(self) -> tuple[int, ...]:
        return unpack(f"<{len(self.choices) // 2}H", self.choices)

    def seqs(self) -> list[int]:
        return list(accumulate(msgpack.decode(self.moves), initial=self.seq))[1:]


def tally_deals(
    game: str, table: Table, events: Sequence[Event], *, closed: int = MAX_SEQ, after: int = 0, away: int = 0
) -> Iterator[Tally]:
    """A tally for each closed deal later than the `seq` `after`. `away` is as it was before the events."""
    for stretch, is_deal in cut_at_deals(events, closed):
        seq, notes = stretch[0].seq, [event for event in stretch if type(event) is Noted]
        if is_deal and not table.ended and seq > after:
            yield packed(seq, away, _own_choices(game, table, stretch, away, bool(notes or away)))
        else:
            table.replay(stretch)
        for note in notes:
            away = _away_after(away, note)


def _own_choices(game: str, table: Table, events: Sequence[Event], away: int, noted: bool) -> list[Choice]:
    """Those at legal moves, by players who were there."""
    earlier, settled = len(table.findings), len(table.settlements)
    choices = list(fair_play_of(game).choices(table, events))
    findings = table.findings[earlier:]
    if any(found.code == "bad_deal" for found in findings):
        return []
    illegal = {found.seq for found in findings}
    # What is noted after the deal's end may come after its tally was made, so it must change nothing.
    end = table.settlements[settled].seq if len(table.settlements) > settled else MAX_SEQ
    absent = _absences([event for event in events if event.seq <= end], away) if noted else set()
    return [c for c in choices if c.seq not in illegal and (c.seq, c.giver) not in absent]


def _absences(events: Sequence[Event], away: int) -> set[tuple[int, int]]:
    """Each `seq` and seat at which a move would not be the player's own."""
    absent: set[tuple[int, int]] = set()
    # A timeout covers the seat's next turn, however many moves that takes; True once the turn has begun.
    timed_out: dict[int, bool] = {}
    mover, moved_at = None, 0
    for event in events:
        if type(event) is Noted:
            away = _away_after(away, event)
            if event.what == "timeout" and event.seat is not None:
                timed_out[event.seat] = False
                # Some servers note a timeout after the move that they made for it.
                if event.seat == mover:
                    absent.add((moved_at, event.seat))
            continue
        mover, moved_at = getattr(event, "seat", None), event.seq
        timed_out = {seat: seat == mover for seat, begun in timed_out.items() if seat == mover or not begun}
        gone = [seat for seat in SEATS if away >> seat & (AUTO_PLAY | DISCONNECTED)]
        absent.update((event.seq, seat) for seat in (*gone, *timed_out))
    return absent


def _away_after(away: int, note: Noted) -> int:
    if note.seat is None:
        return away
    return (away | SETS.get(note.what, 0) << note.seat) & ~(CLEARS.get(note.what, 0) << note.seat)


def packed(seq: int, away: int, choices: list[Choice]) -> Tally:
    codes = [
        favour << FAVOUR_SHIFT
        | giver << GIVER_SHIFT
        | taker << TAKER_SHIFT
        | CONTROL * control
        | case << 1
        | done
        for _, favour, giver, taker, done, case, control in choices
    ]
    steps = [later - earlier for earlier, later in pairwise([seq, *(choice.seq for choice in choices)])]
    return Tally(seq, away, pack(f"<{len(codes)}H", *codes), msgpack.encode(steps))
