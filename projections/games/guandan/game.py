"""Guandan as the rest of paipu sees it."""

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from events.games.guandan.options import Options
from events.games.guandan.types import GuandanStarted
from events.languages import Language
from events.model.types import Event, MatchStarted
from projections.games.game import Game, Line, Plan, Script
from projections.games.guandan.table import GuandanTable
from projections.games.guandan.tribute import TRIBUTE_FAULTS
from projections.games.table import Finding, Settlement, Table

if TYPE_CHECKING:
    from random import Random


class Guandan(Game):
    """Its sentences and bots are imported on first use, so that verifying doesn't pay for them."""

    name = "guandan"
    rules_version = 2
    faults = (
        "out_of_place",
        "bad_deal",
        "wrong_level",
        "wrong_tribute",
        "wrong_return",
        "out_of_turn",
        "not_held",
        "pass_on_lead",
        "not_a_combination",
        "wrong_claim",
        "does_not_beat",
        "wrong_settlement",
    )

    def table(self, started: MatchStarted, carry: Mapping[str, Any] | None = None) -> GuandanTable:
        assert isinstance(started, GuandanStarted)
        return GuandanTable(started, carry)

    def options(self, started: MatchStarted) -> dict[str, Any]:
        assert isinstance(started, GuandanStarted)
        return Options.in_force(started.options).as_json()

    def word(self, finding: Finding, language: Language) -> str:
        from projections.games.guandan.words import WORDS

        return WORDS.word(finding, language)

    def explain(self, table: Table, event: Event, language: Language) -> list[Line]:
        from projections.games.guandan.explain import explain_event

        assert isinstance(table, GuandanTable)
        return explain_event(table, event, language)

    def explain_settlement(self, settlement: Settlement, language: Language) -> list[Line]:
        from projections.games.guandan import explain_score

        return explain_score.explain_settlement(settlement, language)

    def rules_behind(self, before: Settlement, after: Settlement) -> list[str]:
        from projections.games.guandan import differences

        return differences.rules_behind(before, after)

    def redact(self, event: dict[str, Any], seats: Collection[int]) -> dict[str, Any]:
        """Only dealt hands are hidden: plays and tribute are made face up."""
        seen = {field: value for field, value in event.items() if field != "meta"}
        if event["type"] == "dealt":
            seen["hands"] = [hand if seat in seats else None for seat, hand in enumerate(event["hands"])]
        return seen

    def faults_under(self, options: Mapping[str, Any] | None) -> tuple[str, ...]:
        given = options or {}
        ruled_out = ["wrong_level"] if given.get("rising") is False else []
        if given.get("tribute") is False:
            ruled_out += TRIBUTE_FAULTS
        return tuple(fault for fault in self.faults if fault not in ruled_out)

    def simulate(self, random: "Random", plan: Plan) -> Script:
        from projections.games.guandan.bots.match import play_match

        return play_match(random, plan)
