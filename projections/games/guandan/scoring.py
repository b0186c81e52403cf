"""What a deal, a quit or an expiry does to the levels and the points, before the stake (G21 to G32)."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from events.games.guandan.cards import LEVELS
from events.games.guandan.options import Options
from events.games.guandan.types import Start
from events.model.types import SEATS, Points
from projections.games.hall import NO_POINTS

TEAMS = ((0, 2), (1, 3))
PLACE = {level: place for place, level in enumerate(LEVELS)}
# A streak counts from its third deal, and starts again after its seventh (G22).
STREAK_FREE, STREAK_LONGEST = 2, 7
NO_STREAKS = (0, 0, 0, 0)
# How many of the three results, from the best, pass the goal (G23).
PASSING_RESULTS = {"double_down": 1, "partner_not_last": 2, "any_win": 3}
POINTS_FOR_A, POINTS_FOR_LOWER_GOAL = 10, 5  # G25
QUIT_PACKS, HALF_PACK_FROM = 3, "T"  # G28


class QuitBand(Struct, frozen=True):
    bottom: str
    top: str
    fled: int
    left: int
    opponent: int


QUIT_BANDS = (QuitBand("2", "5", -4, 0, 0), QuitBand("6", "T", -8, -4, 1), QuitBand("J", "A", -10, -10, 3))


class Scoreboard(Struct, frozen=True, gc=False):
    """All that one deal hands on to the next."""

    levels: tuple[str, str] = ("2", "2")
    # The seats that went out in the deal before; none before a first deal.
    order: tuple[int, ...] = ()
    firsts: tuple[int, ...] = NO_STREAKS
    lasts: tuple[int, ...] = NO_STREAKS
    failures: tuple[int, int] = (0, 0)

    @property
    def owner(self) -> int:
        """The team that owns the next deal (G2)."""
        return self.order[0] % 2 if self.order else 0

    @property
    def level(self) -> str:
        return self.levels[self.owner]


FRESH = Scoreboard()


def scoreboard_at(start: Start | None, options: Options) -> Scoreboard:
    if start is None:
        return FRESH
    firsts = tuple(length % STREAK_LONGEST for length in start.firsts or NO_STREAKS)
    lasts = tuple(length % STREAK_LONGEST for length in start.lasts or NO_STREAKS)
    levels = start.levels if options.rising else (start.levels[0], start.levels[0])  # G31
    return Scoreboard(levels, start.order or (), firsts, lasts, start.failures or (0, 0))


def last_seats(order: Sequence[int]) -> tuple[int, ...]:
    """The last player, or after a double-down both losers (G16)."""
    return TEAMS[1 - order[0] % 2] if len(order) == 2 else (sum(SEATS) - sum(order),)


def with_team(pair: tuple[Any, Any], team: int, value: Any) -> tuple[Any, Any]:
    return (pair[0], value) if team else (value, pair[1])


def by_team(team: int, each: int, each_other: int) -> Points:
    return (each_other, each, each_other, each) if team else (each, each_other, each, each_other)


class Streak(Struct, frozen=True, gc=False):
    seat: int
    length: int
    # The levels that it lifts the seat's team; below zero for a streak of lasts.
    lift: int


class Score(Struct, frozen=True, gc=False):
    """A finished deal's points and the steps that led to them."""

    after: Scoreboard
    points: Points
    rule: str
    # The winner's partner came second (0), third (1) or last (2).
    result: int
    passed: bool = False
    gain: int = 0
    streaks: tuple[Streak, ...] = ()
    # The levels before any fall from the goal, and how far the winners rose and the losers dropped.
    reached: tuple[str, str] = FRESH.levels
    rose: int = 0
    dropped: int = 0
    # Which of the owner's failures at the goal this was, or 0, and whether it sent the owner back to 2.
    failure: int = 0
    fell: bool = False


def run_streaks(
    lengths: Sequence[int], seats: Sequence[int], sign: int
) -> tuple[tuple[int, ...], list[Streak]]:
    """Lengthen the streaks of `seats`, end the others, and give those that count (G22)."""
    kept, counting = [0, 0, 0, 0], []
    for seat in seats:
        length = lengths[seat] + 1
        kept[seat] = length % STREAK_LONGEST
        if length > STREAK_FREE:
            counting.append(Streak(seat, length, sign * (length - STREAK_FREE)))
    return tuple(kept), counting


def score_deal(options: Options, before: Scoreboard, order: tuple[int, ...], deal: int) -> Score:
    """`deal` is the deal's number in the record."""
    winner = order[0] % 2
    result = 0 if len(order) == 2 else 1 if order[2] == order[0] ^ 2 else 2
    if not options.rising:  # G31
        each = (options.deal_points or options.gains)[result]
        return Score(replace(before, order=order), by_team(winner, each, -each), "G30", result)
    at_goal = before.level == options.goal
    if at_goal and winner == before.owner and result < PASSING_RESULTS[options.pass_needs]:  # G23
        each = POINTS_FOR_A if options.goal == "A" else POINTS_FOR_LOWER_GOAL
        score = Score(replace(before, order=order), by_team(winner, each, 0), "G25", result, passed=True)
    else:
        score = move_levels(options, before, order, result)

    if options.room_kind == "per_deal":
        if options.deal_points is None:
            return score
        each = options.deal_points[result]
        return replace(score, points=by_team(winner, each, -each), rule="G30")
    if score.passed:
        return replace(score, points=pack_to(winner, options), rule="G27")
    if options.deals is not None and deal >= options.deals:
        return replace(score, points=pack_by_levels(options, score.after), rule="G29")
    return replace(score, points=NO_POINTS, rule="G27")


def move_levels(options: Options, before: Scoreboard, order: tuple[int, ...], result: int) -> Score:
    """A deal that doesn't pass the goal, with the points that G24 gives it."""
    winner, owner = order[0] % 2, before.owner
    was = PLACE[before.levels[0]], PLACE[before.levels[1]]
    now, gain = list(was), options.gains[result]
    now[winner] += gain  # G21
    firsts: tuple[int, ...] = NO_STREAKS
    lasts: tuple[int, ...] = NO_STREAKS
    streaks: tuple[Streak, ...] = ()
    if options.streaks:
        firsts, lifts = run_streaks(before.firsts, order[:1], 1)
        lasts, drops = run_streaks(before.lasts, last_seats(order), -1)
        streaks = (*lifts, *drops)
        for streak in streaks:
            now[streak.seat % 2] += streak.lift
    goal = PLACE[options.goal]
    now = [max(0, min(goal, now[0])), max(0, min(goal, now[1]))]
    levels = reached = LEVELS[now[0]], LEVELS[now[1]]
    rose, dropped = max(0, now[winner] - was[winner]), max(0, was[1 - winner] - now[1 - winner])  # G24
    points = by_team(winner, rose + dropped, -rose - dropped)

    failures, failure, fell = before.failures, 0, False
    if before.level == options.goal:  # G23
        failure = failures[owner] + 1
        fell = options.goal_tries is not None and failure >= options.goal_tries
        failures = with_team(failures, owner, 0 if fell else failure)
        if fell:
            levels = with_team(levels, owner, LEVELS[0])
    after = Scoreboard(levels, order, firsts, lasts, failures)
    return Score(after, points, "G24", result, False, gain, streaks, reached, rose, dropped, failure, fell)


def pack_to(team: int, options: Options) -> Points:
    """G27."""
    pack = options.pack or 0
    return by_team(team, pack, -pack)


def pack_by_levels(options: Options, scoreboard: Scoreboard) -> Points:
    """What a whole-match room pays when it ends with the goal not passed (G29)."""
    ours, theirs = (PLACE[level] for level in scoreboard.levels)
    return NO_POINTS if ours == theirs else pack_to(int(theirs > ours), options)


def quit_band(level: str) -> QuitBand:
    return next(band for band in QUIT_BANDS if PLACE[level] <= PLACE[band.top])


def score_quit(options: Options, scoreboard: Scoreboard, seat: int, *, fled: bool) -> tuple[Points, str]:
    """A quit's points, and their rule (G26, G28, G32)."""
    if options.quits == "none" or (options.quits == "fleeing" and not fled):
        return NO_POINTS, "G32"
    if options.room_kind == "per_deal":
        band = quit_band(scoreboard.level)
        rule, quitter, opponent = "G26", band.fled if fled else band.left, band.opponent
    else:
        pack = (options.pack or 0) if fled or scoreboard.order else 0
        rule, quitter = "G28", -QUIT_PACKS * pack
        opponent = pack // 2 if PLACE[scoreboard.level] >= PLACE[HALF_PACK_FROM] else 0
    points = list(by_team(seat % 2, 0, opponent))
    points[seat] = quitter
    return (points[0], points[1], points[2], points[3]), rule
