"""A measured figure beside its peer's, and the target that it is held to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Result:
    name: str
    work: str
    figure: float
    unit: str
    beside: str = ""
    peer: float | None = None
    # They bound the ratio, or the figure itself if it has no peer.
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratio(self):
        return None if self.peer is None else self.figure / self.peer

    @property
    def met(self):
        """None if it has no target."""
        judged = self.figure if self.peer is None else self.ratio
        if self.at_least is not None:
            return judged >= self.at_least
        return None if self.at_most is None else judged <= self.at_most
