"""A random mix of late play, corrections, prizes, grants and paused workers, held to the model."""

import os
import signal
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from random import Random

from tests.faults import model
from tests.faults.model_play import careless_match
from workers.jobs.rescore import rescore_next

FIRST_DAY = datetime(2025, 3, 3, 2, tzinfo=UTC)
MATCHES = 4
OPTIONS = ({}, {}, {"stake": 2}, {"stake": 30, "tax": 100}, {"table_fee": 1})
PRIZES = [300, 100]


class Run:
    """Each step asks the service and the model the same, and they must agree on whether it is allowed."""

    def __init__(self, service, database, seed):
        self.service, self.database, self.random = service, database, Random(seed)
        self.room, self.players = f"room-{seed}", [f"player-{seed}-{number}" for number in range(5)]
        self.matches = [self._match(day) for day in range(MATCHES)]
        self.previews, self.dry_runs, self.standing, self.grants = [], [], [], {}
        self.prizes, self.in_statements, self.days_closed = Counter(), Counter(), 0
        self.paused, self.done = None, Counter()

    def _match(self, day):
        names = {"match": f"{self.room}-{day}", "room": self.room, "start": FIRST_DAY + timedelta(days=day)}
        game = ("wuhan", "guandan")[day % 2]
        return careless_match(self.random, game, players=self.random.sample(self.players, 4), **names)

    def play(self, steps):
        """Gives how often each step was taken and refused."""
        for match in self.matches:
            self._send(match, [1])
        plan = {"by": "points", "prizes": PRIZES}
        assert self.service.http.put(f"/v1/rooms/{self.room}/prizes", json=plan).ok
        weights = {
            self.send: 9,
            self.preview: 4,
            self.uphold: 4,
            self.void: 1,
            self.rescore: 3,
            self.approve: 3,
        }
        weights |= {self.reverse: 4, self.grant: 1, self.close_a_day: 0.5, self.pause_or_resume: 2}
        try:
            for step in self.random.choices(list(weights), list(weights.values()), k=steps):
                step()
            for match in self.matches:
                self._send(match, range(1, len(match.events) + 1))
            self.compare()
            while self.standing:
                self.reverse()
            self.compare()
        finally:
            self._resume()
        return self.done

    def ask(self, what, route, allowed=True, **body):
        answer = self.service.http.post(route, json=body)
        assert answer.status_code in ((200, 201) if allowed else (409,)), (what, route, body, answer.text)
        self.done[what if allowed else f"{what} refused"] += 1
        return answer.json() if allowed else None

    def send(self):
        """Play up to some deal's end or payment, at times leaving a gap that a later request fills."""
        match = self.random.choice(self.matches)
        ahead = [seq for seq in sorted(match.facts) if seq > match.through][:2]
        if ahead:
            seqs = list(range(match.through + 1, self.random.choice(ahead) + 1))
            self._send(match, seqs[1:] if len(seqs) > 1 and self.random.random() < 0.3 else seqs)

    def _send(self, match, seqs):
        assert self.service.http.post("/v1/events", json=[match.events[seq - 1] for seq in seqs]).ok
        match.receive(seqs)

    def preview(self):
        match = self.random.choice(self.matches)
        if match.units:
            seq = self.random.choice([None, *match.units])
            by_hand = seq and self.random.random() < 0.3
            points = [self.random.randint(-9, 9) for _ in range(4)] if by_hand else None
            case = self.ask("open", "/v1/disputes", match=match.id, seq=seq, text="too much")["id"]
            route = f"/v1/disputes/{case}"
            if self.ask("dry run", f"{route}/uphold", not match.void, points=points, dry_run=True):
                self.previews.append((route, match, seq, points, model.now()))

    def uphold(self):
        if self.previews:
            route, match, seq, points, seen_at = self._take(self.previews)
            allowed = not (match.void or model.has_moved(match.covered(seq), seen_at))
            if self.ask("uphold", f"{route}/uphold", allowed, points=points):
                match.uphold(route, seq, points)
                self.standing.append((route, [match]))

    def void(self):
        match = self.random.choice(self.matches)
        route = (
            "/v1/disputes/" + self.ask("open", "/v1/disputes", match=match.id, void=True, text="a test")["id"]
        )
        if self.ask("void", f"{route}/uphold", not match.void):
            match.make_void(route)
            self.standing.append((route, [match]))

    def rescore(self):
        game, options = self.random.choice(self.matches).game, self.random.choice(OPTIONS)
        started = self.ask("re-score", "/v1/rescores", room=self.room, game=game, options=options)
        route = f"/v1/rescores/{started['id']}"
        while (shown := self.service.http.get(route).json())["status"] == "running":
            rescore_next(self.database)
        chosen = [match for match in self.matches if match.game == game]
        gaps = [match for match in chosen if max(match.sent) > match.through and not match.void]
        assert shown["effects"]["waiting"] == len(gaps)
        self.dry_runs.append((route, model.DryRun(chosen, options)))

    def approve(self):
        if self.dry_runs:
            route, dry_run = self._take(self.dry_runs)
            if self.ask("approve", f"{route}/approve", not dry_run.is_stale()):
                dry_run.approve(route)
                self.standing.append((route, self.matches))

    def reverse(self):
        if self.standing:
            route, matches = correction = self.random.choice(self.standing)
            if self.ask("reverse", f"{route}/reverse", all(match.may_reverse(route) for match in matches)):
                self.standing.remove(correction)
                for match in matches:
                    match.reverse(route)

    def grant(self):
        """The same few ids come again, as retries, and are reversed."""
        number = self.random.randrange(4)
        route, player, points = f"/v1/rooms/{self.room}/grants", self.players[number], 11 + number
        if player in self.grants and self.random.random() < 0.5:
            self.ask("grant reversed", f"{route}/g{number}/reverse")
            self.grants[player] = 0
        else:
            self.ask("grant", route, id=f"g{number}", player=player, points=points, text="goodwill")
            self.grants.setdefault(player, points)

    def close_a_day(self):
        """A statement takes the play up to its day that no earlier one took. Closed twice, it pays once."""
        day = (FIRST_DAY + timedelta(days=self.days_closed)).date().isoformat()
        self.days_closed += 1
        statement, again = (self.ask("close", f"/v1/rooms/{self.room}/statements", day=day) for _ in range(2))
        assert statement == again
        so_far = {
            player: model.figures(self.matches[: self.days_closed], player)[0] for player in self.players
        }
        taken = {line["player"]: line["points"] for line in statement["items"]}
        self.in_statements.update(taken)
        assert {player: self.in_statements[player] for player in self.players} == so_far
        for prize in statement["awarded"]:
            ranked = [taken[other["player"]] for other in statement["awarded"]]
            above, tied = (
                sum(points > taken[prize["player"]] for points in ranked),
                ranked.count(taken[prize["player"]]),
            )
            self.prizes[prize["player"]] += sum(PRIZES[above : above + tied]) // tied
            self.done["prize"] += 1

    def pause_or_resume(self):
        was_paused = self.paused
        self.compare()
        if not was_paused:
            self.paused = self.service.pid("worker")
            os.killpg(self.paused, signal.SIGSTOP)

    def compare(self):
        self._resume()
        self.service.drain()
        for player in self.players:
            ledger = self.service.http.get(f"/v1/players/{player}/ledger").json()
            given = self.prizes[player] + self.grants.get(player, 0)
            expected = tuple(figure + given for figure in model.figures(self.matches, player))
            found = ledger["balance"], ledger["due"]
            assert found == expected, f"{player} has {found}, and should have {expected}"

    def _resume(self):
        if self.paused:
            # `serve` replaces a worker that stays frozen.
            with suppress(ProcessLookupError):
                os.killpg(self.paused, signal.SIGCONT)
            self.paused = None

    def _take(self, waiting):
        return waiting.pop(self.random.randrange(len(waiting)))
