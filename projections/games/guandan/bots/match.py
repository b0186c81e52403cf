"""A simulated match: its options, deals, settlements and end."""

from random import Random
from typing import Any

import msgspec
from msgspec import structs

from events.games.guandan.cards import CARDS, LEVELS
from events.games.guandan.options import PRESETS, Options
from events.games.guandan.types import GuandanOptions, Start
from events.model.types import SEATS
from projections.games.game import Plan, Script
from projections.games.guandan.bots.draft import Draft
from projections.games.guandan.bots.exchange import exchange
from projections.games.guandan.bots.tricks import Tricks
from projections.games.guandan.combinations import ranking_at
from projections.games.guandan.hands import COPIES, HAND_SIZE
from projections.games.guandan.scoring import PLACE, by_team, score_deal, score_quit, scoreboard_at, with_team
from projections.games.guandan.tribute import TRIBUTE_FAULTS

# The options that a room may set over its preset, and their values.
VARIANTS: dict[str, tuple[Any, ...]] = {
    "lead_after_out": ("partner", "next"),
    "gains": ((3, 2, 1), (4, 2, 1), (2, 1, 1)),
    "streaks": (True, False),
    "goal": ("T", "A"),
    "pass_needs": ("double_down", "partner_not_last", "any_win"),
    "return_card": ("any", "low"),
    "double_tribute": ("by_size", "by_size_then_seat", "by_seat", "any"),
    "tribute": (True, False),
    "passes": ("recorded", "implied"),
    "goal_tries": (1, 2, 3),
    "max_bomb": (8, 9, 10),
}
# A match can end before its fault finds a place; it is then played anew.
MOST_TRIES = 200


def play_match(random: Random, plan: Plan) -> Script:
    if plan.fault in TRIBUTE_FAULTS and plan.options and plan.options.get("tribute") is False:
        raise ValueError(f"{plan.fault} can't be planted in a room without tribute")
    for _ in range(MOST_TRIES):
        script = Match(random, plan).play()
        if plan.fault is None or script.fault_at is not None:
            return script
    raise ValueError(f"the bots found no place for {plan.fault} in {plan.deals} deals")


def pick_options(random: Random) -> dict[str, Any]:
    options: dict[str, Any] = {"preset": random.choice(list(PRESETS))}
    for name, values in VARIANTS.items():
        if random.random() < 0.15:
            value = random.choice(values)
            options[name] = list(value) if isinstance(value, tuple) else value
    if random.random() < 0.25:
        options |= {"room_kind": "whole_match", "pack": random.choice((10, 25, 50, 100))}
    return options


def pick_start(random: Random, goal: str, *, streaks: bool) -> dict[str, Any]:
    levels = LEVELS[: PLACE[goal] + 1]
    start: dict[str, Any] = {"levels": [random.choice((*levels, goal, goal)) for _ in range(2)]}
    if random.random() < 0.85:
        seats = random.sample(SEATS, 4)
        start["order"] = seats[:2] if seats[0] ^ 2 == seats[1] else seats[:3]
        if streaks:
            start["firsts"] = [random.randint(1, 6) if seat == seats[0] else 0 for seat in SEATS]
            start["lasts"] = [0 if seat in start["order"] else random.randint(1, 6) for seat in SEATS]
    return start


class Match:
    def __init__(self, random: Random, plan: Plan) -> None:
        self.random, self.plan = random, plan
        recorded = pick_options(random) if plan.options is None else dict(plan.options)
        self.options = Options.in_force(msgspec.convert(recorded, GuandanOptions))
        self.draft = Draft(random, self.options)
        self.fault_deal = random.randrange(max(1, plan.deals))
        started: dict[str, Any] = (
            {"game": "guandan", "options": recorded} if recorded else {"game": "guandan"}
        )
        tribute_at_once = plan.fault in TRIBUTE_FAULTS and plan.deals == 1
        if tribute_at_once or (plan.options is None and random.random() < 0.3):
            started["start"] = pick_start(random, self.options.goal, streaks=self.options.streaks)
        self.scoreboard = scoreboard_at(msgspec.convert(started.get("start"), Start | None), self.options)
        self.draft.write("match_started", **started)

    def happens(self, chance: float) -> bool:
        """Whether something interrupts the match."""
        return self.plan.interruptions and self.random.random() < chance

    def play(self) -> Script:
        draft = self.draft
        for deal in range(self.plan.deals):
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
                draft.write("match_ended")
                break
        else:
            draft.write("match_ended")
        return Script(draft.events, draft.fault_at)

    def play_deal(self) -> tuple[int, ...] | None:
        draft, random = self.draft, self.random
        pack = list(CARDS * COPIES)
        random.shuffle(pack)
        hands = [pack[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in SEATS]
        logged = [hand[:] for hand in hands]
        if draft.plants("bad_deal"):
            hand = random.choice(logged)
            hand[0] = random.choice([card for card in CARDS if card[1] in LEVELS and card != hand[0]])
        if draft.plants("wrong_level"):
            scoreboard = self.scoreboard
            level = random.choice(
                [other for other in LEVELS[: PLACE[self.options.goal]] if other != scoreboard.level]
            )
            self.scoreboard = structs.replace(
                scoreboard, levels=with_team(scoreboard.levels, scoreboard.owner, level)
            )
        ranking, order = ranking_at(self.scoreboard.level), self.scoreboard.order
        leader = random.choice(SEATS)
        shown = {} if order else {"shown": random.choice(hands[leader])}
        draft.write("dealt", level=ranking.level, hands=logged, **shown)
        if order and self.options.tribute:
            leader = exchange(draft, ranking, hands, order)
        return Tricks(draft, ranking, hands).play_out(
            leader, random.randrange(8) if self.happens(0.025) else None
        )

    def settle(self, order: tuple[int, ...], deal: int) -> bool:
        """Log the server's result, and say whether the match is won."""
        draft = self.draft
        score = score_deal(self.options, self.scoreboard, order, deal)
        self.scoreboard, points = score.after, score.points
        if draft.fault in ("wrong_settlement", "out_of_place") or self.random.random() < 0.9:
            if draft.plants("wrong_settlement"):
                each = max(1, points[order[0]]) * self.random.choice((2, 3))
                points = by_team(order[0] % 2, each, -each)
            draft.write("settled", points=list(points), levels=list(score.after.levels), order=list(order))
            if draft.plants("out_of_place"):
                draft.write("settled", points=list(points))
        return score.passed

    def quit(self, *, fled: bool) -> None:
        seat = self.random.choice(SEATS)
        self.draft.write("player_quit", seat=seat)
        if self.random.random() < 0.9:
            self.draft.write(
                "settled", points=list(score_quit(self.options, self.scoreboard, seat, fled=fled)[0])
            )
