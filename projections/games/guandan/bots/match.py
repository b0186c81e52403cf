"""A simulated match: its options, deals, settlements and end."""

from random import Random
from typing import Any

import msgspec
from msgspec import structs

from events.games.guandan.cards import CARDS, LEVELS
from events.games.guandan.options import Options
from events.games.guandan.types import GuandanOptions, Start
from events.model.types import SEATS
from projections.games.game import Plan, Script
from projections.games.guandan.bots.draft import Draft
from projections.games.guandan.bots.exchange import exchange
from projections.games.guandan.bots.room import pick_options, pick_start, with_hall_rules
from projections.games.guandan.bots.shuffles import deal_hands
from projections.games.guandan.bots.tricks import Tricks
from projections.games.guandan.combinations import ranking_at
from projections.games.guandan.scoring import (
    PLACE,
    by_team,
    pack_by_levels,
    score_deal,
    score_quit,
    scoreboard_at,
    with_team,
)
from projections.games.guandan.tribute import TRIBUTE_FAULTS
from projections.games.hall import staked
from projections.games.wallets import OWN_RULES, Wallets

# A match can end before its fault finds a place; it is then played anew.
MOST_TRIES = 200


def play_match(random: Random, plan: Plan) -> Script:
    if plan.fault in TRIBUTE_FAULTS and plan.options and plan.options.get("tribute") is False:
        raise ValueError(f"{plan.fault} can't be planted in a room without tribute")
    if plan.fault == "wrong_level" and plan.options and plan.options.get("rising") is False:
        raise ValueError("wrong_level can't be planted in a room where nobody rises")
    for _ in range(MOST_TRIES):
        script = Match(random, plan).play()
        if plan.fault is None or script.fault_at is not None:
            return script
    raise ValueError(f"the bots found no place for {plan.fault} in {plan.deals} deals")


class Match:
    def __init__(self, random: Random, plan: Plan) -> None:
        self.random, self.plan = random, plan
        # A stream of its own, so that what a hall adds doesn't change the cards that a seed deals.
        self.hall = Random(hash(random.getstate()[1]))
        recorded = pick_options(random) if plan.options is None else dict(plan.options)
        self.own_rules = plan.options is None and self.hall.random() < OWN_RULES
        if self.own_rules:
            recorded = with_hall_rules(self.hall, recorded, plan)
        self.options = Options.in_force(msgspec.convert(recorded, GuandanOptions))
        self.wallets = Wallets(self.hall, self.options, own_rules=self.own_rules)
        self.draft = Draft(random, self.options, plan.habits)
        self.deals = min(plan.deals, self.options.deals or plan.deals)
        self.fault_deal = random.randrange(max(1, self.deals))
        # The last deal's result, while a slow wallet holds it back (H7).
        self.held_back: dict[str, Any] | None = None
        started: dict[str, Any] = (
            {"game": "guandan", "options": recorded} if recorded else {"game": "guandan"}
        )
        tribute_at_once = plan.fault in TRIBUTE_FAULTS and self.deals == 1
        if tribute_at_once or (plan.options is None and random.random() < 0.3):
            started["start"] = pick_start(random, self.options.goal, streaks=self.options.streaks)
        self.scoreboard = scoreboard_at(msgspec.convert(started.get("start"), Start | None), self.options)
        self.draft.write("match_started", **started)

    def happens(self, chance: float) -> bool:
        """Whether something interrupts the match."""
        return self.plan.interruptions and self.random.random() < chance

    def play(self) -> Script:
        draft = self.draft
        for deal in range(self.deals):
            if deal == self.fault_deal:
                draft.fault = self.plan.fault
            if self.happens(0.01):
                self.quit(fled=False)
                break
            order = self.play_deal()
            if order is None and self.random.random() < 0.6:
                self.quit(fled=True)
                break
            if order is None or self.settle(order, deal + 1):
                self.end(over=order is not None)
                break
        else:
            self.end(over=self.deals == self.options.deals)
        return Script(draft.events, draft.fault_at)

    def play_deal(self) -> tuple[int, ...] | None:
        draft, random = self.draft, self.random
        hands = deal_hands(random, draft.habits)
        logged = [hand[:] for hand in hands]
        if draft.plants("bad_deal"):
            hand = random.choice(logged)
            hand[0] = random.choice([card for card in CARDS if card[1] in LEVELS and card != hand[0]])
        scoreboard = self.scoreboard
        if not self.options.rising:  # G31
            self.scoreboard = structs.replace(scoreboard, levels=(self.hall.choice(LEVELS),) * 2)
        elif draft.plants("wrong_level"):
            others = [other for other in LEVELS[: PLACE[self.options.goal]] if other != scoreboard.level]
            levels = with_team(
                scoreboard.levels, scoreboard.owner, random.choice(others or [self.options.goal])
            )
            self.scoreboard = structs.replace(scoreboard, levels=levels)
        ranking, order = ranking_at(self.scoreboard.level), self.scoreboard.order
        leader = random.choice(SEATS)
        shown = {} if order else {"shown": random.choice(hands[leader])}
        draft.write("dealt", level=ranking.level, hands=logged, **shown, **self.wallets.logged())
        self.catch_up()
        if order and self.options.tribute:
            leader = exchange(draft, ranking, hands, order)
        return Tricks(draft, ranking, hands).play_out(
            leader, random.randrange(8) if self.happens(0.025) else None
        )

    def settle(self, order: tuple[int, ...], deal: int) -> bool:
        """Log the server's result, and say whether the match is won."""
        draft = self.draft
        score = score_deal(self.options, self.scoreboard, order, deal)
        self.scoreboard, points = score.after, self.wallets.pay_deal(score.points)
        faulty = draft.fault in ("wrong_settlement", "out_of_place")
        if faulty or self.random.random() < 0.9:
            if draft.plants("wrong_settlement"):
                each = max(1, score.points[order[0]]) * self.random.choice((2, 3))
                points = self.wallets.misread(score.points, points) or by_team(order[0] % 2, each, -each)
            self.held_back = {
                "points": list(points),
                "levels": list(score.after.levels),
                "order": list(order),
            }
            if faulty or not self.wallets.slow:
                self.catch_up()
            if draft.plants("out_of_place"):
                draft.write("settled", points=list(points))
        return score.passed

    def catch_up(self) -> None:
        if self.held_back is not None:
            self.draft.write("settled", **self.held_back)
            self.held_back = None

    def quit(self, *, fled: bool) -> None:
        self.catch_up()
        seat = self.random.choice(SEATS)
        self.draft.write("player_quit", seat=seat)
        if self.random.random() < 0.9:
            points, _ = score_quit(self.options, self.scoreboard, seat, fled=fled)
            self.draft.write("settled", points=list(staked(points, self.options.stake)))

    def end(self, *, over: bool) -> None:
        """Close the table. Unless the rules have ended the match, a hall may say that time ran out (H6)."""
        self.catch_up()
        if over or not self.own_rules or self.hall.random() < 0.3:
            self.draft.write("match_ended")
            return
        self.draft.write("match_ended", expired=True)
        if self.options.room_kind == "whole_match":
            points = pack_by_levels(self.options, self.scoreboard)
            self.draft.write("settled", points=list(staked(points, self.options.stake)))
