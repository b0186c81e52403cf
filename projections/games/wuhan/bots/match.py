"""Bots playing a whole match: its options, its deals, the server's results and how it ends."""

from random import Random
from typing import Any

from msgspec import convert

from events.games.wuhan.options import Options
from events.games.wuhan.types import WuhanOptions
from events.model.types import SEATS
from projections.games.game import Plan, Script
from projections.games.hall import by_seat
from projections.games.wallets import OWN_RULES, Wallets
from projections.games.wuhan.bots.play import Play
from projections.games.wuhan.bots.room import pick_options, with_hall_rules

# The share of deals that are cut short, of results that the server logs, and of matches that a player leaves.
CUT_SHORT = 0.03
SETTLED = 0.9
LEFT = 0.1
WHOLE_DEAL = 1000
# A deal can end before its fault finds a place; it is then played anew.
MOST_TRIES = 500


def play_match(random: Random, plan: Plan) -> Script:
    if plan.fault == "wrong_dealer" and plan.options and plan.options.get("deals") == 1:
        raise ValueError("wrong_dealer can't be planted in a room of one deal")
    return Match(random, plan).play()


class Match:
    def __init__(self, random: Random, plan: Plan) -> None:
        self.random, self.plan = random, plan
        # A stream of its own, so that what a hall adds doesn't change the tiles that a seed deals.
        self.hall = Random(hash(random.getstate()[1]))
        recorded = pick_options(random) if plan.options is None else dict(plan.options)
        self.own_rules = plan.options is None and self.hall.random() < OWN_RULES
        if self.own_rules:
            recorded = with_hall_rules(self.hall, recorded, plan)
        self.options = Options.in_force(convert(recorded, WuhanOptions))
        self.wallets = Wallets(self.hall, self.options, own_rules=self.own_rules)
        self.log_wall = random.random() < 0.5
        self.events: list[dict[str, Any]] = [{"type": "match_started", "game": "wuhan"}]
        if recorded:
            self.events[0]["options"] = recorded
        self.fault_at: int | None = None
        # None when any seat may deal.
        self.dealer: int | None = None
        self.last_wild: str | None = None
        # The last deal's result, while a slow wallet holds it back (H7).
        self.held_back: list[dict[str, Any]] = []

    def play(self) -> Script:
        plan, random = self.plan, self.random
        # Anyone may deal first, so a wrong dealer needs a second deal.
        first_faulty = 2 if plan.fault == "wrong_dealer" else 1
        deals = max(min(plan.deals, self.options.deals or plan.deals), first_faulty)
        faulty_deal = random.randint(first_faulty, deals) if plan.fault else 0
        for number in range(1, deals + 1):
            fault = plan.fault if number == faulty_deal else None
            cut_short = plan.interruptions and number > faulty_deal and random.random() < CUT_SHORT
            play = self.play_deal(fault, random.randrange(40) if cut_short else WHOLE_DEAL)
            if not play.over:
                self.end(quits=random.random() < 0.6, penalty=self.options.quit_penalty)
                break
            self.settle(play, fault)
        else:
            if deals == self.options.deals:
                self.events += [*self.held_back, {"type": "match_ended"}]
            else:
                self.end(quits=plan.interruptions and random.random() < LEFT, penalty=0)
        return Script(self.events, self.fault_at)

    def play_deal(self, fault: str | None, most_moves: int) -> Play:
        random = self.random
        dealer = random.randrange(4) if self.dealer is None else (self.dealer + (fault == "wrong_dealer")) % 4
        for _ in range(MOST_TRIES):
            play = Play(
                self.options,
                random,
                dealer,
                fault,
                last_wild=self.last_wild,
                log_wall=self.log_wall,
                habits=self.plan.habits,
            )
            play.run(most_moves)
            if play.fault is None or (fault == "wrong_settlement" and play.winner is not None):
                break
        else:
            raise ValueError(f"the bots found no place for {fault} under these options")
        dealt, *moves = play.log
        if play.fault_at is not None:
            self.fault_at = len(self.events) + play.fault_at + (len(self.held_back) if play.fault_at else 0)
        self.events += [dealt | self.wallets.logged(), *self.held_back, *moves, *play.notes("manual_play")]
        self.held_back, self.last_wild = [], play.board.wild
        if fault == "false_win":
            self.dealer = None
        elif play.winner in (None, dealer):
            self.dealer = dealer
        else:
            self.dealer = play.winner if self.options.next_dealer == "winner" else (dealer + 1) % 4
        return play

    def settle(self, play: Play, fault: str | None) -> None:
        """Pay for the deal just played, and perhaps log that."""
        stake, points = self.options.stake, list(self.wallets.pay_deal(by_seat(play.points)))
        if fault == "wrong_settlement" and play.winner is not None:
            self.fault_at = len(self.events)
            payer = self.random.choice([seat for seat in SEATS if play.points[seat] < 0])
            misread = self.wallets.misread(by_seat(play.points), by_seat(points)) if self.own_rules else None
            # Unless the server forgets a rule of the hall, it charges one loser twice.
            points[play.winner] -= play.points[payer] * stake
            points[payer] += play.points[payer] * stake
            points = list(misread or points)
        elif fault == "false_win":
            points = [stake * (24 if seat == play.log[-1]["seat"] else -8) for seat in SEATS]
        if fault or self.random.random() < SETTLED:
            log = self.held_back if self.wallets.slow and not fault else self.events
            log.append({"type": "settled", "points": points})

    def end(self, *, quits: bool, penalty: int) -> None:
        """A player quits, or the table closes; a hall may say that time ran out (H6)."""
        self.events += self.held_back
        if quits:
            quitter = self.random.randrange(4)
            points = [-penalty * self.options.stake * (seat == quitter) for seat in SEATS]
            self.events += [{"type": "player_quit", "seat": quitter}, {"type": "settled", "points": points}]
        elif self.own_rules and self.hall.random() < 0.3:
            self.events.append({"type": "match_ended", "expired": True})
        else:
            self.events.append({"type": "match_ended"})
