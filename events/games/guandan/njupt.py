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
from events.languages import Sentence
from events.model.batch import Batch
from events.model.decode import encode, load
from events.model.malformed import Malformed, Problem
from events.model.types import Event

DEFAULT_ROOM = "njupt"
DEFAULT_PLAYERS = ("seat0", "seat1", "seat2", "seat3")

_STAGE = re.compile(rb'"stage"\s*:\s*"(?:beginning|tribute|anti-tribute|back|play|episodeOver|gameOver)"')
_TYPE = re.compile(rb'"type"\s*:\s*"(?:notify|act)"')
# What is left of a message that was damaged. Losing an `act` loses no move.
_REMAINS = re.compile(rb'"(?:stage|notify|curAction|myPos|restCards|antiPos)"')
_HEADLESS = Sentence(
    "the capture begins inside this deal, so its first moves are missing",
    "日志从本局中途开始，缺少开头的出牌",
)
_ORDER_INFERRED = Sentence(
    "the result before the deal on line {} is not in the capture: it was worked out "
    "from the tribute, so who had to pay whom, and who had to lead, is not checked",
    "日志中没有第 {} 行那一局之前的结果：已由进贡推算，因此未核对谁该向谁进贡、谁该先出",
)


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
        # What is wrong with the first deal that breaks the protocol.
        self._unreadable: list[Problem] = []

    def take(self, message: dict[str, Any], line: int) -> Iterator[Batch]:
        stage = message["stage"]
        if stage == "beginning":
            self._begin(message, line)
        elif stage in ("gameOver", "gameResult"):
            self._abandon(Sentence("the game ends inside this deal", "比赛在本局中途结束"))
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
            self._abandon(_HEADLESS)
            self._order = message.get("order")

    def damaged(self, line: int) -> None:
        if self._deal is not None:
            self._deal.spoil(Sentence(f"the message on line {line} is damaged", f"第 {line} 行的消息已损坏"))
        elif not self._line:
            self._headless = self._line = line
        else:
            self._notice(
                Sentence(
                    f"could not read the message on line {line}: it is cut off or damaged",
                    f"无法读取第 {line} 行的消息：它不完整或已损坏",
                )
            )
            self._order = None

    def finish(self) -> Iterator[Batch]:
        self._abandon(Sentence("the capture is cut off inside this deal", "日志在本局中途中断"))
        if not self._replayed:
            self._notice(
                Sentence("this capture holds no deal that can be replayed", "此日志中没有可回放的一局")
            )
            # It is no empty file, and is malformed only if a deal was.
            yield Batch(self._source, [], [], [], self._unreadable, foreign=True)

    def _begin(self, message: dict[str, Any], line: int) -> None:
        before = self._deal
        self._abandon(Sentence("another deal begins before this one is over", "本局尚未结束，下一局就开始了"))
        self._deal = Deal(message, line, self._order)
        if before is not None and before.seat != self._deal.seat and not before.begun:
            self._deal.spoil(
                Sentence(
                    "the messages of several clients are mixed: give each client's capture alone",
                    "混有多个客户端的消息：请分别提供每个客户端的日志",
                )
            )

    def _abandon(self, why: str) -> None:
        if self._deal is not None:
            self._left_out(self._deal.line, why)
        elif self._headless is not None:
            self._left_out(self._headless, _HEADLESS)
        else:
            return
        self._deal = self._headless = self._order = None

    def _left_out(self, first_line: int, why: str) -> None:
        message = Sentence("could not replay lines {} to {}: {}", "无法回放第 {} 至 {} 行：{}")
        self._notice(message.fill(first_line, self._line, why))

    def _replay(self, deal: Deal) -> Iterator[Batch]:
        try:
            numbered = deal.events(self._room, self._players)
            events = [_loaded(fields, line) for line, fields in numbered]
        except Unreplayable as error:
            self._left_out(deal.line, error.why)
            return
        except Malformed as refusal:
            self._left_out(deal.line, refusal.problems[0].sentence())
            self._unreadable = self._unreadable or [replace(p, source=self._source) for p in refusal.problems]
            return
        if deal.order_inferred:
            self._notice(_ORDER_INFERRED.fill(deal.line))
        self._replayed += 1
        numbers = [line for line, _ in numbered]
        yield Batch(self._source, events, list(map(encode, events)), numbers, foreign=True)


def _loaded(fields: dict[str, Any], line: int) -> Event:
    try:
        return load(fields)
    except Malformed as refusal:
        raise Malformed(
            replace(problem, line=line, text=as_line(fields)) for problem in refusal.problems
        ) from None
