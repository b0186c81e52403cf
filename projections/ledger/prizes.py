"""A room's prize plan, and the prizes that it gives for a ranking."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

import msgspec
from msgspec import Struct

from events.languages import Sentence
from events.store.database import Connection
from events.store.decisions import Decision, read_last
from projections.ledger.rewards import Measure
from projections.ledger.sums import Sums, total

MEASURE_WORDS: dict[Measure, Sentence] = {
    "points": Sentence("points", "分数"),
    "wins": Sentence("wins", "胜局数"),
    "matches": Sentence("matches", "对局数"),
    "top_winner": Sentence("times top winner", "大赢家次数"),
}
ALONE = Sentence(
    "Place {place} by {by} ({figure:,}) in statement {number}: a prize of {points:,}.",
    "第 {number} 号结算单按{by}排名第 {place}（{figure:,}），奖励 {points:,} 分。",
)
TIED = Sentence(
    "{tied} players tie for place {place} by {by} ({figure:,}) in statement {number}, and share their "
    "places' prizes: {pool:,} ÷ {tied}, rounded down, is {points:,}.",
    "第 {number} 号结算单按{by}排名，{tied} 人并列第 {place}（{figure:,}），平分所占名次的奖励："
    "{pool:,} ÷ {tied}，向下取整为 {points:,} 分。",
)


class Plan(Struct, frozen=True):
    by: Measure
    # By place.
    prizes: tuple[int, ...]
    game: str | None = None
    min_matches: int = 0


class PlanSet(Decision, frozen=True, kw_only=True, tag="prize_plan_set"):
    # None ends the room's prizes.
    plan: Plan | None = None


class Prize(Struct, frozen=True):
    player: str
    place: int
    # How many players share the place, and the figure that they were ranked by.
    tied: int
    figure: int
    points: int


class Part(NamedTuple):
    """What a statement takes from one player's account for one game."""

    player: str
    game: str
    sums: Sums


def plan_stream(room: str) -> str:
    return f"prizes:{room}"


def read_plan(connection: Connection, room: str) -> Plan | None:
    _, line = read_last(connection, plan_stream(room))
    return msgspec.json.decode(line, type=PlanSet).plan if line else None


def prizes_for(plan: Plan, parts: Iterable[Part]) -> Iterator[Prize]:
    """Tied players share their places' prizes equally, rounded down. Only those who played have a place."""
    counted = sorted(part for part in parts if plan.game in (None, part.game))
    ranked = sorted(
        (-getattr(sums, plan.by), player)
        for player, own in groupby(counted, key=lambda part: part.player)
        if _has_a_place(plan, sums := total(part.sums for part in own))
    )
    place = 1
    for figure, level in groupby(ranked, key=lambda standing: standing[0]):
        players = [player for _, player in level]
        if points := _pool(plan, place, len(players)) // len(players):
            yield from (Prize(player, place, len(players), -figure, points) for player in players)
        place += len(players)


def explained(plan: Plan, prize: Prize, number: int) -> Sentence:
    """Why statement `number` paid this prize."""
    facts = msgspec.structs.asdict(prize) | {"pool": _pool(plan, prize.place, prize.tied)}
    return (TIED if prize.tied > 1 else ALONE).fill(by=MEASURE_WORDS[plan.by], number=number, **facts)


def _has_a_place(plan: Plan, sums: Sums) -> bool:
    played = sums.matches > 0 or sums.deals > 0 or sums.top_winner > 0
    return played and max(sums.matches, 0) >= plan.min_matches


def _pool(plan: Plan, place: int, tied: int) -> int:
    return sum(plan.prizes[place - 1 : place - 1 + tied])
