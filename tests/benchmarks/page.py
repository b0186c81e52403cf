"""A run as Markdown, and putting its parts in their marked places on a page."""

import re
from operator import attrgetter

from tests.benchmarks.sizing import estimate

OUTCOMES = {True: "met", False: "**missed**", None: ""}


def parts_of(figures):
    """Each part of the page but the plans, by the name of its place."""
    sizing = estimate({result.name: result.figure for result in figures.results})
    columns = "work", "paipu", "beside", "its figure", "ratio", "target", "outcome"
    runs = (_run_row(name, run) for name, run in figures.runs.items())
    return {
        "table": _table(columns, map(cells_of, figures.results)),
        "hardware": _table(("measured on", ""), figures.hardware.items()),
        "runs": _table(("row", "date", "version", "options", "took"), runs),
        "sizing": _table(("need", "working", "estimate"), sizing),
    }


def filled(page, parts):
    """The page with each part between its `<!-- NAME -->` and `<!-- /NAME -->`."""
    for name, text in parts.items():
        place = re.search(rf"<!-- {name} -->\n(.*)<!-- /{name} -->", page, re.DOTALL)
        if not place:
            raise ValueError(f"the page has no place marked <!-- {name} --> and <!-- /{name} -->")
        page = f"{page[: place.start(1)]}\n{text}\n\n{page[place.end(1) :]}"
    return page


def cells_of(result):
    alone = result.peer is None
    bounds = (("≥", result.at_least), ("≤", result.at_most))
    unit = f" {result.unit}" if alone else "×"
    target = "".join(f"{sign} {bound:,}{unit}" for sign, bound in bounds if bound is not None)
    beside = ("", "") if alone else (_amount(result.peer, result.unit), f"{result.ratio:.2f}×")
    return (
        result.work,
        _amount(result.figure, result.unit),
        result.beside,
        *beside,
        target,
        OUTCOMES[result.met],
    )


def _amount(figure, unit):
    return f"{figure:,.{0 if abs(figure) >= 100 else 1}f} {unit}"


def _run_row(name, run):
    options = " ".join(f"--{option} {size}" for option, size in run.sizes.items())
    return f"`{name}`", run.date, run.version, f"`{options}`", f"{run.seconds:,} s"


def plans_part(plans, matches):
    rows = []
    for query in dict.fromkeys(plan.query for plan in plans):
        of_query = [plan for plan in plans if plan.query == query]
        rows += [_plan_row(plan, "") for plan in of_query if len(plan.filters) <= 1]
        rows.append(_plan_row(max(of_query, key=attrgetter("pages")), "the costliest mix: "))
    scanning = [plan for plan in plans if plan.scans]
    summary = f"At {matches:,} matches, {len(scanning)} of the {len(plans)} mixes of filters scan a table."
    return f"{summary}\n\n{_table(('list', 'filter', 'reads', 'pages', 'time'), rows)}"


def _plan_row(plan, note):
    reads = [*(f"`{index}`" for index in plan.indexes), *(f"**all of `{table}`**" for table in plan.scans)]
    filters = note + (", ".join(plan.filters) or "none")
    return plan.query, filters, ", ".join(reads), f"{plan.pages:,}", _amount(plan.milliseconds, "ms")


def _table(header, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
