"""An inferred set of options, as lines for a person."""

from collections.abc import Iterator, Mapping
from typing import Any

from events.languages import COMMA, Sentence
from service.cli.reading_flags import option_flags, option_pair

_HEAD = Sentence(
    "Room {room}, {game}. Matches: {matches:,}. Findings: {findings_before:,} as recorded, "
    "{findings_after:,} under these options.",
    "房间 {room}，{game}，共 {matches:,} 场对局。"
    "问题：按记录的选项 {findings_before:,} 处，按以下选项 {findings_after:,} 处。",
)
_EVIDENCE = Sentence("  {pair} ({label}, {rule}): {text}", "  {pair}（{label}，{rule}）：{text}")
_EXAMPLE = Sentence("{}; see {match} seq {seq}", "{}；见 {match} 序号 {seq}")
_DEFAULTS = Sentence("  Every option is at its default.", "  所有选项均为默认值。")
_UNDECIDED = Sentence("The records can't decide: {}.", "牌谱无法确定：{}。")
_SAMPLED = Sentence(
    "The evidence, and what can't be decided, go by {sampled:,} of the matches.",
    "以上依据和无法确定的选项，来自其中 {sampled:,} 场对局。",
)
_OTHER_OPTIONS = Sentence(
    "Matches recorded with other options, which keep those apart from these changes: {other_options:,}.",
    "另有 {other_options:,} 场对局记录了不同的选项；除以上改动外，它们沿用各自的选项。",
)
_BAD_FIT = Sentence(
    "These options fit badly: many matches are still faulty, so the room may play rules that paipu lacks.",
    "这些选项拟合得不好：仍有许多对局有误，该房间的规则可能超出了 paipu 的选项。",
)
_CHANGED = Sentence(
    "One set of options fits badly: the rules changed {when}. "
    "Two sets leave {findings_after:,} of the findings.",
    "单用一套选项拟合得不好：规则{when}有变。分用两套选项后，还剩 {findings_after:,} 处问题。",
)
_AT = Sentence("at {at}, with match {match}", "在 {at}（对局 {match}）起")
_WITH = Sentence("with match {match}", "从对局 {match} 起")
_SIDES = {
    "before": Sentence("  Before ({matches:,} of the matches): {}", "  此前（{matches:,} 场）：{}"),
    "after": Sentence("  From then on ({matches:,} of the matches): {}", "  此后（{matches:,} 场）：{}"),
}
_NO_FLAGS = Sentence("as recorded", "同记录的选项")
_REMAINING = Sentence("Findings that remain:", "仍然存在的问题：")
_FINDING = Sentence("  {match} seq {seq}: {code} ({rule})", "  {match} 序号 {seq}：{code}（{rule}）")
_MORE = Sentence("  and {:,} more", "  另有 {:,} 处")
_FLAGS = Sentence("As flags: {}", "命令行写法：{}")

FINDINGS_SHOWN = 20


def inference_lines(result: Mapping[str, Any]) -> Iterator[Sentence]:
    yield _HEAD.fill(**result)
    for each in result["evidence"]:
        line = _EVIDENCE.fill(pair=option_pair(each["option"], each["value"]), **each)
        yield _EXAMPLE.fill(line, **each["example"]) if each["example"] else line
    if not result["evidence"]:
        yield _DEFAULTS
    if result["undecided"]:
        yield _UNDECIDED.fill(COMMA.joined(result["undecided"]))
    if result["sampled"] + result["other_options"] < result["matches"]:
        yield _SAMPLED.fill(**result)
    if result["other_options"]:
        yield _OTHER_OPTIONS.fill(**result)
    if change := result["change"]:
        yield _CHANGED.fill(when=(_AT if change["at"] else _WITH).fill(**change), **change)
        for side, words in _SIDES.items():
            yield words.fill(option_flags(change[side]["changes"]) or _NO_FLAGS, **change[side])
        return
    if result["fit"] == "bad":
        yield _BAD_FIT
    yield from _remaining(result["findings"][:FINDINGS_SHOWN], result["findings_after"])
    if result["changes"]:
        yield _FLAGS.fill(option_flags(result["changes"]))


def _remaining(findings: list[dict[str, Any]], count: int) -> Iterator[Sentence]:
    if findings:
        yield _REMAINING
    for finding in findings:
        line = _FINDING.fill(**finding)
        yield Sentence(": ", "：").joined([line, finding["message"]]) if "message" in finding else line
    if count > len(findings):
        yield _MORE.fill(count - len(findings))
