"""One deal's tricks: whose turn it is, what must be beaten, and who has gone out (G12 to G16)."""

from collections.abc import Sequence

from events.games.guandan.options import Options
from events.games.guandan.types import GuandanDealt, Passed, Played
from events.model.types import SEATS
from projections.games.guandan import checks
from projections.games.guandan.combinations import Readings, beating, ranking_at
from projections.games.guandan.hands import GUARDS, ONE, Hands
from projections.games.guandan.scoring import Scoreboard
from projections.games.guandan.tribute import Tribute
from projections.games.guandan.unchecked import SHOWN_CARD, unchecked_line
from projections.games.table import Table


def next_turn(out: int, last: int, seat: int) -> int | None:
    """Who moves after `seat`, or None once the turn reaches the last to play.

    `out` has a bit for each seat that is out.
    """
    while (seat := (seat + 1) % 4) != last:
        if not out >> seat & 1:
            return seat
    return None


TURNS = [[[next_turn(out, last, seat) for seat in SEATS] for last in SEATS] for out in range(16)]


class Deal:
    """An open deal. Its findings go to `table`."""

    __slots__ = (
        "after",
        "hands",
        "held",
        "implied",
        "last",
        "options",
        "order",
        "out",
        "owner",
        "ranking",
        "shown",
        "sizes",
        "table",
        "to_beat",
        "tribute",
        "trick",
        "turn",
    )

    def __init__(
        self, table: Table, options: Options, scoreboard: Scoreboard, hands: Hands, dealt: GuandanDealt
    ) -> None:
        self.table, self.options, self.ranking = table, options, ranking_at(scoreboard.level)
        self.hands, self.held, self.sizes = hands, hands.held, hands.sizes
        self.owner = scoreboard.owner
        self.implied = options.passes == "implied"
        self.shown = None if scoreboard.order else dealt.shown
        due = scoreboard.order and options.tribute
        self.tribute = Tribute(table, options, self.ranking, hands, scoreboard.order) if due else None
        self.order: tuple[int, ...] = ()
        self.out = 0
        # None until the first move.
        self.turn: int | None = None
        # The last to play; None while a lead is due.
        self.last: int | None = None
        # Who moves after each seat while `last` holds the trick.
        self.after = TURNS[0][0]
        # Empty when any combination will do.
        self.to_beat: Readings = ()
        # A finished trick stays here until the next lead.
        self.trick: list[Played | Passed] = []

    def on_pass(self, event: Passed) -> None:
        seat = event.seat
        if seat != self.turn or self.last is None:
            if seat in self.order:
                return
            self.take_turn(event)
            if self.last is None:
                self.table.find(event, "pass_on_lead", "G14", "pass_on_lead")
                self.trick, self.turn = [event], TURNS[self.out][seat][seat]
                return
        self.trick.append(event)
        self.turn = self.after[seat]
        if self.turn is None:
            self.end_trick(self.last)

    def on_play(self, event: Played) -> bool:
        """Take a play, legal or not, and say whether it ends the deal."""
        seat, cards = event.seat, event.cards
        # With implied passes, even a play in turn may be the lead that a seat now out has left (G15).
        if seat != self.turn or (self.out and self.implied):
            self.take_turn(event)

        left, hand = self.sizes[seat] - len(cards), self.held[seat]
        if hand is not None:
            for card in cards:
                hand -= ONE[card]
        if left < 0 or (hand is not None and hand & GUARDS != GUARDS):
            checks.not_held(self.table, event, self.hands)
            left, hand = max(0, left), None
        self.sizes[seat], self.held[seat] = left, hand

        ranking = self.ranking
        readings = ranking.read(cards, self.options.max_bomb)
        if not readings:
            checks.not_a_combination(self.table, event, ranking.wild, self.options.max_bomb)
        elif event.claim is not None:
            claimed = ranking.claimed(readings, event.claim)
            readings = claimed or checks.wrong_claim(self.table, event, readings, ranking.wild)
        if self.last is None:
            self.trick = [event]
        else:
            self.trick.append(event)
            if readings and self.to_beat:
                better = beating(readings, self.to_beat)
                readings = better or checks.does_not_beat(
                    self.table, event, readings, self.to_beat, self.last
                )
        self.to_beat, self.last = readings, seat

        if not left and seat not in self.order:
            self.go_out(seat)
            if seat ^ 2 in self.order:  # G16
                return True
        self.after = after = TURNS[self.out][seat]
        self.turn = after[seat]
        return False

    def go_out(self, seat: int) -> None:
        self.order += (seat,)
        self.out |= 1 << seat

    def heir(self, last: int) -> int | None:
        """Who leads if nobody beats `last` (G14, G15)."""
        if last not in self.order:
            return last
        return last ^ 2 if self.options.lead_after_out == "partner" else TURNS[self.out][last][last]

    def end_trick(self, last: int) -> None:
        self.turn, self.last, self.to_beat = self.heir(last), None, ()

    def passed_on_lead(self) -> int | None:
        """The seat that has just passed when it had to lead. It may still lead, as may the next."""
        return self.trick[0].seat if self.trick and type(self.trick[0]) is Passed else None

    def yet_to_move(self) -> list[int]:
        """The seats whose turn comes before the trick ends, in order."""
        seats, seat = [], self.turn
        while seat is not None and self.last is not None:
            seats.append(seat)
            seat = self.after[seat]
        return seats

    def first_leaders(self) -> tuple[Sequence[int], str]:
        """Who may make the deal's first play, and by which rule."""
        if self.tribute is not None:
            return self.tribute.leaders()
        if self.shown is None:
            return SEATS, "G13"
        return [seat for seat in SEATS if not self.hands.lacks(seat, self.shown)] or SEATS, "G13"

    def take_turn(self, event: Played | Passed) -> None:
        """Judge a move's moment, and supply the passes that the record may leave out (G14)."""
        seat, turn, last = event.seat, self.turn, self.last
        if turn is None:
            self.take_first_turn(event)
            return
        if self.implied and last is not None:
            is_heir, is_play = seat == self.heir(last), isinstance(event, Played)
            if not (is_heir and is_play) and (seat == turn or seat in self.yet_to_move()):
                return
            if is_heir or is_play:
                self.end_trick(last)
            if is_heir:
                return
        if seat in self.order:
            self.table.find(event, "out_of_turn", "G14", "already_out", turn=turn)
        elif seat != turn and last is not None:
            self.table.find(event, "out_of_turn", "G14", "not_your_turn", turn=turn)
        elif seat != turn and seat != self.passed_on_lead():
            winner = next((move.seat for move in reversed(self.trick) if isinstance(move, Played)), None)
            self.table.find(
                event,
                "out_of_turn",
                "G15" if winner in self.order else "G14",
                "not_your_lead",
                leaders=[each for each in (self.passed_on_lead(), turn) if each is not None],
            )

    def take_first_turn(self, event: Played | Passed) -> None:
        if self.tribute is not None:
            self.tribute.close(event)
        leaders, rule = self.first_leaders()
        if event.seat not in leaders:
            self.table.find(event, "out_of_turn", rule, "not_your_lead", leaders=list(leaders))
        elif self.shown is not None and self.held[event.seat] is None:
            self.table.unchecked.append(unchecked_line(self.table.deal, [event.seat], SHOWN_CARD))
