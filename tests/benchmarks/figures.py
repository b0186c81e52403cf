"""What each row last measured, kept in a file so that a run of some rows leaves the others standing."""

import json
from dataclasses import asdict, dataclass

from tests.benchmarks.results import Result


@dataclass(frozen=True)
class Run:
    """Of one row."""

    date: str
    version: str
    # The command's options, by name.
    sizes: dict[str, int]
    seconds: int
    results: list[Result]


@dataclass
class Figures:
    hardware: dict[str, str]
    runs: dict[str, Run]

    @property
    def results(self):
        return [result for run in self.runs.values() for result in run.results]

    def add(self, name, run, order):
        runs = self.runs | {name: run}
        self.runs = {name: runs[name] for name in order if name in runs}

    def write(self, path):
        path.write_text(json.dumps(asdict(self), indent=1, ensure_ascii=False) + "\n", "utf-8")


def kept_figures(path):
    kept = json.loads(path.read_text("utf-8"))
    runs = {
        name: Run(**run | {"results": [Result(**result) for result in run["results"]]})
        for name, run in kept["runs"].items()
    }
    return Figures(kept["hardware"], runs)
