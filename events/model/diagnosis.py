"""Why a line was refused: its place in the JSON or its fields, and the cause."""

import json
import math
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from events.languages import Sentence
from events.model.definition import load_by_schema
from events.model.hints import clipped
from events.model.ids import is_id
from events.model.limits import MAX_DIGITS, MAX_LINE_BYTES, MAX_META_DEPTH
from events.model.malformed import Malformed, Problem

_MATCH = re.compile(rb'"match"\s*:\s*("(?:[^"\\]|\\.){1,2000}")')


def diagnose(line: bytes) -> list[Problem]:
    """What is wrong with a line that the fast path refused, each with its match if that can be told."""
    if len(line) > MAX_LINE_BYTES:
        message: str = Sentence(
            f"the line has {len(line):,} bytes; the limit is {MAX_LINE_BYTES:,}",
            f"此行有 {len(line):,} 字节，上限为 {MAX_LINE_BYTES:,}",
        )
        return [Problem(message, match=_match_in(line), text=line)]
    try:
        value, repeated = parse(line)
    except Malformed as error:
        (problem,) = error.problems
        message = problem.message
        if problem.line and problem.line > 1:
            message = Sentence("{} (on line {} of the event)", "{}（在该事件的第 {} 行）").fill(
                message, problem.line
            )
        return [Problem(message, match=_match_in(line), text=line)]
    try:
        load_by_schema(value)
    except Malformed as error:
        problems = error.problems
    else:
        # The schemas see only a key's last value; the fast path reads them all.
        problems = [
            Problem(
                Sentence("is given twice, once with a bad value", "出现了两次，其中一次的值有误"),
                field=clipped(key),
            )
            for key in repeated
        ]
    match = value.get("match") if isinstance(value, dict) else None
    match = match if isinstance(match, str) and is_id(match) else None
    return [
        replace(p, match=match, text=line)
        for p in problems or [Problem(Sentence("is not a well-formed event", "不是格式正确的事件"))]
    ]


def diagnose_array(data: bytes) -> Problem:
    """What is wrong with an array that can't even be split into its events."""
    try:
        items, _ = parse(data)
    except Malformed as error:
        return error.problems[0]
    # Python's parser takes NaN and lone surrogates, so the event that holds one can be named.
    for number, item in enumerate(items, 1):
        try:
            json.dumps(item, ensure_ascii=False, allow_nan=False).encode()
        except ValueError:
            return replace(diagnose(json.dumps(item).encode())[0], line=number, text=None)
        except RecursionError:
            break
    return Problem(Sentence("not valid JSON", "不是有效的 JSON"))


def parse(data: bytes) -> tuple[Any, list[str]]:
    """The JSON value in `data`, with the keys that some object gives twice. Raises Malformed."""
    repeated: list[str] = []

    def make_object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        made = dict(pairs)
        if len(made) < len(pairs) and not repeated:
            repeated.append(Counter(key for key, _ in pairs).most_common(1)[0][0])
        return made

    try:
        return json.loads(data.decode(), object_pairs_hook=make_object, parse_int=_integer), repeated
    except UnicodeDecodeError as error:
        cause = Sentence("the text is not UTF-8 at byte {}", "第 {} 字节处不是 UTF-8 文本")
        if error.reason.startswith("unexpected end"):
            cause = Sentence("the text is cut off at byte {}", "文本在第 {} 字节处被截断")
        column = error.start - data.rfind(b"\n", 0, error.start)
        problem = Problem(cause.fill(column), line=data.count(b"\n", 0, error.start) + 1)
    except json.JSONDecodeError as error:
        problem = Problem(
            Sentence("not valid JSON: {}", "不是有效的 JSON：{}").fill(_cause(error)), line=error.lineno
        )
    except RecursionError:
        problem = Problem(
            Sentence(
                f"nested far deeper than the limit of {MAX_META_DEPTH} levels",
                f"嵌套远超 {MAX_META_DEPTH} 层的上限",
            )
        )
    raise Malformed([problem])


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) <= MAX_DIGITS else math.inf


def _cause(error: json.JSONDecodeError) -> str:
    rest = error.doc[error.pos :]
    if not rest.strip() or error.msg.startswith("Unterminated"):
        return Sentence("it is cut off before its end", "内容不完整")
    if error.msg == "Extra data":
        return Sentence(
            f"more follows the value at column {error.colno}; put each event on a line of its own",
            f"第 {error.colno} 列起有多余内容，请每行只放一条事件",
        )
    cause = error.msg.removesuffix(" at").partition(" (")[0]
    return Sentence(
        f"{cause[0].lower()}{cause[1:]} at column {error.colno}, near {clipped(rest)}",
        f"第 {error.colno} 列有语法错误，在 {clipped(rest)} 附近",
    )


def _match_in(line: bytes) -> str | None:
    """The match that a line names, though the line is not valid JSON."""
    found = _MATCH.search(line, 0, MAX_LINE_BYTES)
    try:
        match: str = json.loads(found[1].decode()) if found else ""
    except ValueError:
        return None
    return match if is_id(match) else None
