"""A match replayed under other options, and the reasons why such a replay can't be used."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from events.languages import LANGUAGES, Sentence
from events.model.malformed import Malformed
from events.model.overrides import with_options
from projections.games import game_named
from projections.games.table import NO_POINTS, Settlement
from projections.ledger.book import Book, Unit
from projections.ledger.corrections import scored_anew
from projections.ledger.decisions import Change
from projections.ledger.first_scoring import charges
from projections.replay.sections import Replay

Reason = Literal["illegal_play", "other_end", "bad_options", "set_by_hand", "void", "gap", "error", "expired"]

EXPIRED = Sentence("its play has expired", "牌谱已到期清除")
WOULD_END = Sentence(
    "with these options the match would end with deal {}", "按这些规则，对局会在第 {} 局结束"
)
WOULD_GO_ON = Sentence(
    "with these options the match would not end with deal {}", "按这些规则，对局不会在第 {} 局结束"
)
NO_DEAL_ENDS = Sentence("with these options no deal ends at seq {}", "按这些规则，第 {} 步不会结束一局")
A_DEAL_ENDS = Sentence(
    "with these options a deal ends at seq {}, where the ledger has none",
    "按这些规则，第 {} 步会结束一局，而账目中没有这一局",
)


class LeftAlone(Exception):
    def __init__(self, reason: Reason, message: Sentence, seq: int = 1) -> None:
        super().__init__(message)
        self.reason = reason
        self.message = message
        self.seq = seq


class Trial:
    """A match replayed under some overrides. With none, it plays the replay's own table."""

    def __init__(self, replay: Replay, overrides: Mapping[str, Any], closings: Iterable[int]) -> None:
        started, events = replay.started, replay.events
        try:
            self.started = with_options(started, overrides) if overrides else started
        except Malformed as error:
            raise LeftAlone("bad_options", error.message) from None
        self.overrides = dict(overrides)
        self.table = game_named(started.game).table(self.started) if overrides else replay.table
        # The unit with which the match was over, if it was with one.
        self.end: int | None = None
        played = 0
        for seq in closings:
            self.table.replay(events[played : seq - 1])
            played = seq - 1
            if self.table.ended:
                self.end = seq
                break
        self.table.replay(events[played:])
        self.settlements: dict[int, Settlement] = {s.seq: s for s in self.table.settlements}

    def change_of(self, unit: Unit) -> Change:
        """The unit as this replay scores it. A stray payment is due to nobody under any options (H8)."""
        if unit.first.stray:
            return scored_anew(unit, NO_POINTS, {})
        settlement = self.settlements[unit.first.seq]
        tax, fee = charges(settlement)
        return replace(scored_anew(unit, settlement.points, self.overrides), tax=tax, fee=fee)


class Trials:
    """A match's replays, each made when first asked for. `replay` is from its start, and not yet played."""

    def __init__(self, book: Book, replay: Replay) -> None:
        self._book = book
        self._replay = replay
        self._closings = sorted(seq for seq, unit in book.units.items() if not unit.first.stray)
        self._made: dict[bytes, Trial] = {}
        self.recorded = self.under({})

    def under(self, overrides: Mapping[str, Any]) -> Trial:
        name = msgspec.json.encode(overrides, order="sorted")
        if name not in self._made:
            self._made[name] = Trial(self._replay, overrides, self._closings)
        return self._made[name]

    def hold_to_the_record(self, trial: Trial) -> None:
        """Other options may change what play is worth, but not what was played. Raises LeftAlone."""
        recorded = self.recorded
        illegal = self._first_illegal(trial)
        end = self._other_end(trial, recorded)
        if end and not (illegal and illegal.seq <= end):
            words = WOULD_END if trial.end == end else WOULD_GO_ON
            raise LeftAlone("other_end", words.fill(self._book.units[end].first.deal), end)
        if illegal:
            raise illegal
        if lost := set(self._closings) - trial.settlements.keys():
            raise LeftAlone("other_end", NO_DEAL_ENDS.fill(min(lost)), min(lost))
        for seq, settlement in trial.settlements.items():
            if seq not in recorded.settlements and (any(settlement.points) or settlement.paid):
                raise LeftAlone("other_end", A_DEAL_ENDS.fill(seq), seq)

    def hold_as_far_as(self, trial: Trial, seq: int) -> None:
        """The same for one unit, whatever is played after it."""
        illegal = self._first_illegal(trial)
        if illegal and illegal.seq <= seq:
            raise illegal
        if seq not in trial.settlements:
            raise LeftAlone("other_end", NO_DEAL_ENDS.fill(seq), seq)

    def _first_illegal(self, trial: Trial) -> LeftAlone | None:
        """The first move that only the trial's options forbid."""
        game = game_named(trial.started.game)
        known = {(finding.seq, finding.code) for finding in self.recorded.table.findings}
        for found in trial.table.findings:
            if found.code != "wrong_settlement" and (found.seq, found.code) not in known:
                why = Sentence(*(game.word(found, language) for language in LANGUAGES))
                words = Sentence("{} ({}): {}", "{}（{}）：{}").fill(found.code, found.rule, why)
                return LeftAlone("illegal_play", words, found.seq)
        return None

    def _other_end(self, trial: Trial, recorded: Trial) -> int | None:
        """The first unit that ends the match in one replay and not in the other."""
        if trial.end == recorded.end:
            return None
        # A fixed number of deals (H5) that is just the number played changes nothing that was played.
        as_played = trial.overrides.get("deals") == recorded.table.deal and not recorded.table.in_deal
        if as_played and recorded.end is None and trial.end == self._closings[-1]:
            return None
        return min(end for end in (trial.end, recorded.end) if end)
