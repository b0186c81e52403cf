"""Kills, at seeded moments, the parts of a service that this harness started."""

from collections import Counter
from contextlib import suppress

import psutil
import redis

from tests.processes import eventually

# What is hit, and how often: a part's main process, one of its children, or the broker's contents.
BLOWS = {
    ("api", "main"): 3,
    ("api", "child"): 3,
    ("worker", "main"): 3,
    ("worker", "child"): 4,
    ("postgres", "main"): 3,
    ("postgres", "child"): 2,
    ("broker", "main"): 2,
    ("serve", "main"): 1,
}
FLUSH_CHANCE = 0.2


class Saboteur:
    def __init__(self, service, random):
        self.service = service
        self.random = random
        self.done = Counter()
        self._bag = []

    def kill_one(self):
        """Blows are drawn without replacement, so that even a short run is varied."""
        if not self._bag:
            kinds = self.random.sample(list(BLOWS), len(BLOWS))
            rest = [blow for blow in kinds for _ in range(BLOWS[blow] - 1)]
            self._bag = self.random.sample(rest, len(rest)) + kinds
        part, which = self._bag.pop()
        if self.random.random() < FLUSH_CHANCE:
            self.empty_the_broker()
        if part == "serve":
            self.service.kill()
            self.service.start()
        else:
            place = self.random.random()
            eventually(lambda: self._kill(part, which, place))
        self.done[part if which == "main" else f"{part} child"] += 1

    def empty_the_broker(self):
        url = self.service.broker_url.replace("redis+socket://", "unix://")
        with suppress(redis.ConnectionError), redis.Redis.from_url(url) as broker:
            broker.flushall()
            self.done["broker emptied"] += 1

    def _kill(self, part, which, place):
        """False while the part is down from an earlier blow."""
        with suppress(psutil.NoSuchProcess):
            if pid := self.service.pid(part):
                process = psutil.Process(pid)
                # The id comes from a file, so make sure that it is still one of ours.
                ours = self.service.process.pid in [parent.pid for parent in process.parents()] or any(
                    str(self.service.data) in parent.cmdline() for parent in process.parents()[:1]
                )
                victims = [process] if which == "main" else process.children()
                if ours and victims:
                    victims[int(place * len(victims))].kill()
                    return True
        return False
