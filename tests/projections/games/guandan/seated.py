"""A table for tests to sit at: each call logs one event and gives its finding's code, or None."""

from msgspec.structs import replace

from events.games.guandan.cards import CARDS
from events.model.decode import load
from projections.games.guandan import GAME

UNKNOWN = [None] * 4
THREES = ["S3", "C3", "D3"] * 2


def hands(*wanted):
    """Four whole hands that begin with these cards; the rest go round from the lowest up."""
    dealt = [cards.split() for cards in wanted]
    pack = [card for card in CARDS for _ in range(2)]
    for card in (card for hand in dealt for card in hand):
        pack.remove(card)
    while pack:
        for hand in dealt:
            if pack and len(hand) < 27:
                hand.append(pack.pop(0))
    return dealt


def typed(script):
    """A script's events as the fold takes them."""
    first, *rest = script.events
    bodies = [{**first, "room": "r", "players": list("abcd")}, *rest]
    return [load({**body, "match": "m", "seq": seq}) for seq, body in enumerate(bodies, 1)]


def replayed(events):
    table = GAME.table(events[0])
    table.replay(events[1:])
    return table


def with_hidden_hands(script, random):
    seen = random.sample(range(4), random.randrange(4))
    return replace(script, events=[GAME.redact(event, seen) for event in script.events])


class Seated:
    def __init__(self, levels=None, *, start=None, **options):
        body = {"type": "match_started", "game": "guandan", "room": "r", "players": list("abcd")}
        if levels or start:
            body["start"] = {"levels": list(levels or "22"), **(start or {})}
        self.started = load({**body, "match": "m", "seq": 1, "options": options})
        self.table = GAME.table(self.started)
        self.events = []

    def log(self, type_, **fields):
        event = load({"match": "m", "seq": len(self.events) + 2, "type": type_, **fields})
        self.events.append(event)
        self.table.apply(event)
        for found in self.table.findings[-1:]:
            if found.seq == event.seq:
                assert GAME.word(found, "en") != GAME.word(found, "zh")
                return found.code
        return None

    def deal(self, dealt=UNKNOWN, **fields):
        return self.log("dealt", hands=dealt, **fields)

    def play(self, seat, cards, kind=None, rank=None):
        claim = {"as": {"kind": kind, **({"rank": rank} if rank else {})}} if kind else {}
        return self.log("played", seat=seat, cards=cards.split(), **claim)

    def passes(self, *seats):
        codes = [self.log("passed", seat=seat) for seat in seats]
        return next(filter(None, codes), None)

    def pay(self, seat, to, card):
        return self.log("tribute_paid", seat=seat, to=to, card=card)

    def give_back(self, seat, to, card):
        return self.log("tribute_returned", seat=seat, to=to, card=card)

    def go_out(self, seat):
        """`seat` plays all its unknown cards, six at a time; its last play stays open."""
        while True:
            assert self.play(seat, " ".join(THREES[: self.view()["hand_sizes"][seat]])) is None
            if seat in self.view()["order"]:
                return
            self.pass_round()

    def pass_round(self):
        while self.view()["to_beat"]:
            assert self.passes(self.view()["turn"]) is None

    def finish(self, *order, **dealt):
        """Play a whole deal in which these seats go out, and give its settlement."""
        self.deal(**dealt)
        for seat in order:
            self.pass_round()
            if self.view()["turn"] not in (None, seat):
                assert self.play(self.view()["turn"], "S3") is None
                while self.view()["turn"] != seat:
                    assert self.passes(self.view()["turn"]) is None
            self.go_out(seat)
        return self.table.settlements[-1]

    def view(self, seats=None):
        return self.table.view(seats)

    def codes(self):
        return [found.code for found in self.table.findings]

    def told(self, language="en"):
        """The last event's explanation, and the rules that it cites."""
        table = GAME.table(self.started)
        table.replay(self.events[:-1])
        lines = GAME.explain(table, self.events[-1], language)
        return " ".join(line.text for line in lines), {rule for line in lines for rule in line.rules}
