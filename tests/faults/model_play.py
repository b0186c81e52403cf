"""Matches for the model test, whose server pays wrongly, late, twice or not at all."""

from tests.faults.model import Match, added
from tests.records import match_of, report_of

SLIPS = ("none", "wrong", "late and wrong", "twice", "missing")


def careless_match(random, game, **names):
    """A clean record says what each deal is worth. Its `settled` events give way to a careless server's."""
    played = match_of(game, random.randrange(10**6), deals=3, **names)
    worth = {deal["seq"]: tuple(deal["points"]) for deal in report_of(played)["settlements"]}
    events, facts, late = [], {}, None

    def log(event, *fact):
        events.append(event | {"seq": len(events) + 1})
        if fact:
            facts[len(events)] = fact

    for event in played:
        if event["seq"] in worth:
            points, slip = worth[event["seq"]], random.choice(SLIPS)
            log(event, "closes", points)
            deal, paid = len(events), added(points, (-9, 5, 0, 0)) if "wrong" in slip else points
            settled = {"match": event["match"], "type": "settled", "points": list(paid)}
            if "late" in slip:
                late = settled, "pays", deal, paid
            elif slip != "missing":
                log(settled, "pays", deal, paid)
            if slip == "twice" and any(paid):
                log(settled, "repeats", deal, paid)
        elif event["type"] not in ("settled", "match_ended"):
            log(event)
            if late and event["type"] == "dealt":
                log(*late)
                late = None
    if late:
        log(*late)
    return Match(events, facts)
