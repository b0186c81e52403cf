"""What speaks for each inferred option, and which options the records can't decide."""

from typing import NamedTuple

from events.languages import Sentence
from projections.games.fitting import Changes, counted, fitting_of
from projections.replay.inference.search import Fit
from projections.replay.inference.trials import Trials, findings_under, other_values, without

_SETTLEMENTS = Sentence("{} right only with it", "{}只有这样才算得对")
_FINDINGS = Sentence("it spares {} in {}", "可消除 {}，涉及 {}")
_RECORDED = Sentence("the records give it", "牌谱中如此记录")


class Evidence(NamedTuple):
    option: str
    # How many more findings there would be without it, and the match and `seq` of the first.
    spared: int
    example: tuple[str, int] | None
    text: Sentence


def evidence_for(trials: Trials, changes: Changes) -> list[Evidence]:
    """For each option that is changed, or that the records give."""
    recorded = trials.records[0].started.options
    fitting, options = fitting_of(trials.game)(trials.under(changes)), trials.in_force(changes)
    remaining = [{each.seq for each in findings_under(record, changes)} for record in trials.records]
    found = []
    for name in trials.declared:
        if name not in changes:
            found += [Evidence(name, 0, None, _RECORDED)] if getattr(recorded, name, None) is not None else []
            continue
        trials.pause()
        fewer = _less(trials, changes, name)
        spared = [
            (record.started.match, finding)
            for record, left in zip(trials.records, remaining, strict=True)
            for finding in findings_under(record, fewer)
            if finding.seq not in left
        ]
        matches = counted(len({match for match, _ in spared}), "match", "matches", "场对局")
        text = _FINDINGS.fill(counted(len(spared), "finding", "findings", "处问题"), matches)
        if all(finding.code == "wrong_settlement" for _, finding in spared):
            text = _SETTLEMENTS.fill(counted(len(spared), "settlement is", "settlements are", "次结算"))
        example = (spared[0][0], spared[0][1].seq) if spared else None
        found.append(Evidence(name, len(spared), example, fitting.evidence(name, options) or text))
    return found


def _less(trials: Trials, changes: Changes, name: str) -> Changes:
    """The changes without this one, and without another that can't stand alone."""
    candidates = (without(changes, name, other) for other in (name, *changes))
    return next((fewer for fewer in candidates if trials.in_force(fewer)), {})


def undecided(trials: Trials, fit: Fit) -> list[str]:
    """The options of which some other value leaves no more findings, alone or with other changes."""
    options, fewest = trials.in_force(fit.changes), trials.count(fit.changes)
    assert options is not None
    # With every option spelt out, a change to one moves no default of another.
    whole, names = {name: getattr(options, name) for name in trials.declared}, set[str]()

    def weigh(changes: Changes) -> None:
        other = trials.in_force(changes)
        differing = {name for name in whole if other and getattr(other, name) != whole[name]}
        if differing - names and trials.count(changes, fewest) is not None:
            names.update(differing)

    for name, option in trials.declared.items():
        # An option that is off, such as a limit on deals, may also be set too high to matter.
        far = [option.most if option.kind == "number" else (0,) * option.count] if whole[name] is None else []
        for value in (*other_values(option, whole[name]), *far):
            weigh(whole | {name: value})
    for rival in fit.rivals:
        weigh(rival)
    return [name for name in whole if name in names]
