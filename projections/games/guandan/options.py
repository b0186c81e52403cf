"""The options in force at a table: a preset, with the record's own on top."""

from functools import lru_cache

from msgspec import Struct, structs

from events.games.guandan.types import GuandanOptions


class Options(Struct, frozen=True, gc=False):
    preset: str = "partner_lead"
    lead_after_out: str = "partner"
    gains: tuple[int, int, int] = (4, 2, 1)
    streaks: bool = False
    goal: str = "A"
    pass_needs: str = "double_down"
    return_card: str = "any"
    double_tribute: str = "by_size"
    tribute: bool = True
    passes: str = "recorded"
    goal_tries: int | None = None
    max_bomb: int = 10
    room_kind: str = "per_deal"
    pack: int | None = None


PRESETS = {
    "partner_lead": Options(),
    "next_lead": Options(
        preset="next_lead",
        lead_after_out="next",
        gains=(3, 2, 1),
        streaks=True,
        pass_needs="partner_not_last",
    ),
    "competition": Options(
        preset="competition",
        gains=(3, 2, 1),
        pass_needs="partner_not_last",
        return_card="low",
        double_tribute="by_size_then_seat",
    ),
}


# Cached so that the tables of one room share one value.
@lru_cache(maxsize=4096)
def in_force(recorded: GuandanOptions | None) -> Options:
    fields = structs.asdict(recorded) if recorded else {}
    given = {name: value for name, value in fields.items() if value is not None}
    if given.get("goal") == "T":
        given.setdefault("pass_needs", "any_win")
    return structs.replace(PRESETS[given.get("preset", "partner_lead")], **given)
