"""Simulated rooms whose records give no options."""

from datetime import UTC, datetime, timedelta

from projections.games.game import Plan
from projections.games.simulator import simulate

OPENING = datetime(2026, 3, 1, 12, tzinfo=UTC)


def room_under(game, options, count=12, first=0, room="hall", deals=3):
    """Its matches, an hour apart, each as a list of events."""
    matches = []
    for seed in range(first, first + count):
        start = OPENING + timedelta(hours=seed)
        played = simulate(game, seed, Plan(deals, options), match=f"{room}-{seed}", room=room, start=start)
        played.events[0].pop("options", None)
        matches.append(played.events)
    return matches


def events_of(matches):
    return [event for match in matches for event in match]
