"""Matches for the model test, whose server pays wrongly, late, twice or not at all."""

from tests.faults.model import Match, added
from tests.records import match_of

SLIPS = ("none", "wrong", "late and wrong", "twice", "missing")


def careless_match(random, game, **names):
    """The bots' own `settled` says what each deal is worth; the record then gets a careless server's."""
    played = match_of(game, random.randrange(10**6), deals=3, **names)
    events, facts, late = [], {}, None

    def log(event, *fact):
        events.append(event | {"seq": len(events) + 1})
        if fact:
            facts[len(events)] = fact

    for event in played:
        if event["type"] == "settled":
            points, slip = tuple(event["points"]), random.choice(SLIPS)
            deal = next(earlier["seq"] for earlier in reversed(events) if earlier["type"] != "noted")
            facts[deal] = "closes", points
            paid = added(points, (-9, 5, 0, 0)) if "wrong" in slip else points
            payment = event | {"points": list(paid)}, "pays", deal, paid
            if "late" in slip:
                late = payment
            elif slip != "missing":
                log(*payment)
            if slip == "twice" and any(paid):
                log(payment[0], "repeats", deal, paid)
        elif event["type"] != "match_ended":
            log(event)
            if late and event["type"] == "dealt":
                late = log(*late)
    if late:
        log(*late)
    return Match(events, facts)
