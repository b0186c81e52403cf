"""A client's capture of the protocol of the NJUPT Guandan AI contest, cut into deals."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from events.files.readers.batcher import as_line
from events.files.readers.foreign import objects_among_text
from events.files.readers.options import Notice, ReadOptions
from events.files.readers.text import Chunks
from events.games.guandan.njupt_deal import Deal, Unreplayable
from events.model.batch import Batch
from events.model.decode import encode, load
from events.model.malformed import Malformed, Problem

DEFAULT_ROOM = "njupt"
DEFAULT_PLAYERS = ("seat0", "seat1", "seat2", "seat3")

_STAGE = re.compile(rb'"stage"\s*:\s*"(?:beginning|tribute|anti-tribute|back|play|episodeOver|gameOver)"')
_TYPE = re.compile(rb'"type"\s*:\s*"(?:notify|act)"')
# What is left of a message that was damaged. Losing an `act` loses no move.
_REMAINS = re.compile(rb'"(?:stage|notify|curAction|myPos|restCards|antiPos)"')


def is_capture(head: bytes) -> bool:
    return bool(_STAGE.search(head) and _TYPE.search(head))


def read_capture(chunks: Chunks, source: str, options: ReadOptions, notice: Notice) -> Iterator[Batch]:
    """One batch for each whole deal. `notice` is told of every part that is left out."""
    capture = _Capture(source, options, notice)
    for line, found in objects_among_text(chunks, "stage"):
        if isinstance(found, dict):
            yield from capture.take(found, line)
        elif (remains := _REMAINS.search(found)) and b'"act"' not in found:
            capture.damaged(line + found.count(b"\n", 0, remains.start()))
    yield from capture.finish()


class _Capture:
    def __init__(self, source: str, options: ReadOptions, notice: Notice) -> None:
        self._source = source
        self._room = options.room or DEFAULT_ROOM
        self._players = options.players or DEFAULT_PLAYERS
        self._notice = notice
        self._deal: Deal | None = None
        # The order of the deal before, while it bears on the next.
        self._order: Any = None
        # The first line of moves whose `beginning` is not in the capture.
        self._headless: int | None = None
        self._line = 0
        self._replayed = 0

    def take(self, message: dict[str, Any], line: int) -> Iterator[Batch]:
        stage = message["stage"]
        if stage == "beginning":
            self._begin(message, line)
        elif stage in ("gameOver", "gameResult"):
            self._abandon("the game ends inside this deal")
            self._order = None
        elif self._deal is not None:
            self._deal.add(message, line)
        elif stage != "episodeOver":
            self._headless = self._headless or line
        self._line = line
        if stage == "episodeOver":
            if self._deal is not None:
                yield from self._replay(self._deal)
                self._deal = None
            self._abandon("")
            self._order = message.get("order")

    def damaged(self, line: int) -> None:
        if self._deal is not None:
            self._deal.spoil(f"the message on line {line} is damaged")
        elif not self._line:
            self._headless = self._line = line
        else:
            self._notice(f"could not read the message on line {line}: it is cut off or damaged")
            self._order = None

    def finish(self) -> Iterator[Batch]:
        self._abandon("the capture is cut off inside this deal")
        if not self._replayed:
            self._notice("this capture holds no deal that can be replayed")
            # It was read all the same, and is no empty file.
            yield Batch(self._source, [], [], [], foreign=True)

    def _begin(self, message: dict[str, Any], line: int) -> None:
        before = self._deal
        self._abandon("another deal begins before this one is over")
        self._deal = Deal(message, line, self._order)
        if before is not None and before.seat != self._deal.seat and not before.begun:
            self._deal.spoil("the messages of several clients are mixed: give each client's capture alone")

    def _abandon(self, why: str) -> None:
        if self._deal is not None:
            self._left_out(self._deal.line, why)
        elif self._headless is not None:
            self._left_out(
                self._headless, "the capture begins inside this deal, so its first moves are missing"
            )
        else:
            return
        self._deal = self._headless = self._order = None

    def _left_out(self, first_line: int, why: str) -> None:
        self._notice(f"could not replay lines {first_line} to {self._line}: {why}")

    def _replay(self, deal: Deal) -> Iterator[Batch]:
        numbers: list[int] = []
        batch = Batch(self._source, [], [], numbers, foreign=True)
        try:
            events = deal.events(self._room, self._players)
        except Unreplayable as why:
            self._left_out(deal.line, str(why))
            return
        except Malformed as refusal:
            batch.problems += [replace(problem, source=self._source) for problem in refusal.problems]
            events = []
        for line, fields in events:
            try:
                event = load(fields)
            except Malformed as refusal:
                place = {
                    "source": self._source,
                    "line": line,
                    "match": fields["match"],
                    "text": as_line(fields),
                }
                batch.problems += [
                    Problem(found.message, field=found.field, **place) for found in refusal.problems
                ]
            else:
                batch.events.append(event)
                batch.lines.append(encode(event))
                numbers.append(line)
        if deal.order_inferred:
            self._notice(
                f"the result before the deal on line {deal.line} is not in the capture: it was worked out "
                "from the tribute, so who had to pay whom, and who had to lead, is not checked"
            )
        self._replayed += 1
        yield batch
