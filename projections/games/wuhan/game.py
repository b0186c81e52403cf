"""Wuhan Mahjong as the rest of paipu sees it."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from events.games.wuhan.options import Options
from events.games.wuhan.types import WuhanStarted
from events.languages import Language
from events.model.types import Event, MatchStarted
from projections.games.game import Game, Line, Plan, Script
from projections.games.table import Finding, Settlement, Table
from projections.games.wuhan.table import WuhanTable
from projections.games.wuhan.view import redact

if TYPE_CHECKING:
    from random import Random


class Wuhan(Game):
    """Its sentences and bots are imported on first use, so that verifying doesn't pay for them."""

    name = "wuhan"
    rules_version = 2
    faults = (
        "out_of_place",
        "bad_deal",
        "wrong_dealer",
        "out_of_turn",
        "not_held",
        "wrong_draw",
        "illegal_claim",
        "illegal_kong",
        "false_win",
        "wrong_settlement",
    )

    def table(self, started: MatchStarted, carry: Mapping[str, Any] | None = None) -> WuhanTable:
        assert isinstance(started, WuhanStarted)
        return WuhanTable(Options.in_force(started.options), carry)

    def options(self, started: MatchStarted) -> dict[str, Any]:
        return Options.in_force(started.options).as_json()

    def word(self, finding: Finding, language: Language) -> str:
        from projections.games.wuhan.words import WORDS

        return WORDS.word(finding, language)

    def explain(self, table: Table, event: Event, language: Language) -> list[Line]:
        from projections.games.wuhan import explain

        assert isinstance(table, WuhanTable)
        return explain.explain(table, event, language)

    def explain_settlement(self, settlement: Settlement, language: Language) -> list[Line]:
        from projections.games.wuhan import explain_score

        return explain_score.explain_settlement(settlement, language)

    def rules_behind(self, before: Settlement, after: Settlement) -> list[str]:
        from projections.games.wuhan import differences

        return differences.rules_behind(before, after)

    def redact(self, event: dict[str, Any], seats: Collection[int]) -> dict[str, Any]:
        return redact(event, seats)

    def faults_under(self, options: Mapping[str, Any] | None) -> tuple[str, ...]:
        one_deal = options is not None and options.get("deals") == 1
        return tuple(fault for fault in self.faults if not (one_deal and fault == "wrong_dealer"))

    def simulate(self, random: "Random", plan: Plan) -> Script:
        from projections.games.wuhan.bots.match import play_match

        return play_match(random, plan)
