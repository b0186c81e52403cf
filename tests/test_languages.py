"""Whatever a page can show is there in both languages."""

import ast
import pickle
import re

import pytest

from events.languages import OR, Sentence, listed
from tests.manual import ROOT

SOURCES = [
    path for top in ("events", "projections", "workers", "service") for path in (ROOT / top).rglob("*.py")
]
REFUSALS = {
    "Refusal",
    "Invalid",
    "Forbidden",
    "NotFound",
    "Conflict",
    "Unavailable",
    "Problem",
    "ValidationError",
}
REFUSALS |= {"BadRequest", "Unauthorized", "TooManyRequests", "RequestEntityTooLarge", "UnsupportedMediaType"}
# What these refuse is seen only at a terminal.
COMMANDS_ONLY = (
    "events/backup/",
    "events/seal/bundle.py",
    "events/seal/folder.py",
    "events/seal/notes.py",
    "events/seal/witness.py",
    "events/store/migrations/",
    "service/access/first_key.py",
    "service/cli/",
    "service/runtime/",
    "service/usecases/demo.py",
    "service/usecases/upkeep.py",
)
CHINESE = re.compile("[\u3000-\u9fff\uff00-\uffef]")


def calls(source, names):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in names and node.args:
            yield node


def is_plain(node):
    """Whether an expression gives a bare `str`, as an f-string of sentences does too."""
    if isinstance(node, ast.IfExp):
        return is_plain(node.body) or is_plain(node.orelse)
    if isinstance(node, ast.Call):
        return getattr(node.func, "id", None) == "str" or getattr(node.func, "attr", None) in (
            "format",
            "join",
        )
    return isinstance(node, ast.Constant | ast.JoinedStr | ast.BinOp)


def in_english_only(source):
    return [call.lineno for call in calls(source, REFUSALS) if is_plain(call.args[0])]


@pytest.mark.parametrize(
    "message", ['"no"', 'f"no {x}"', "A + B", "A.format(1)", 'A if x else "no"', "str(e)"]
)
def test_a_plain_message_is_noticed(message):
    assert in_english_only(f"raise Invalid({message})\nraise Invalid(A.fill(1))") == [1]


def test_no_refusal_that_a_route_can_give_is_in_english_only():
    served = (path for path in SOURCES if not str(path.relative_to(ROOT)).startswith(COMMANDS_ONLY))
    assert [f"{path}:{line}" for path in served for line in in_english_only(path.read_text())] == []


def test_a_sentence_of_several_words_has_chinese():
    def words(node):
        parts = node.values if isinstance(node, ast.JoinedStr) else [node]
        text = "".join(part.value for part in parts if isinstance(part, ast.Constant))
        return re.sub(r"\{[^}]*\}", "", text)

    found = (call.args for path in SOURCES for call in calls(path.read_text(), {"Sentence"}))
    pairs = [tuple(map(words, args)) for args in found if len(args) == 2]
    assert len(pairs) > 500
    assert [en for en, zh in pairs if len(re.findall("[a-z]{2,}", en)) > 2 and not CHINESE.search(zh)] == []


def test_a_sentence_goes_into_another_in_each_language():
    seats = listed([Sentence("seat {}", "{}号位").fill(seat) for seat in range(3)], OR)
    said = pickle.loads(
        pickle.dumps(Sentence("{who} of {match}", "{match}的{who}").fill(who=seats, match="{m}"))
    )
    assert (said, said.zh) == ("seat 0, seat 1 or seat 2 of {m}", "{m}的0号位、1号位或2号位")
