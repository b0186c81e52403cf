"""The two languages, and the one type that holds a text in both."""

from collections.abc import Iterable
from typing import Any, Literal, Self, get_args

Language = Literal["en", "zh"]
LANGUAGES: tuple[Language, ...] = get_args(Language)


class Sentence(str):
    """A text in English and Simplified Chinese. As a `str` it is the English, so it can be logged or raised.

    An f-string or `+` keeps only the English: put one sentence into another with `fill` or `joined`.
    msgspec encodes no subclass of `str`, so choose a language before writing JSON.
    """

    zh: str

    def __new__(cls, en: str, zh: str) -> Self:
        sentence = super().__new__(cls, en)
        sentence.zh = zh
        return sentence

    def __reduce__(self) -> tuple[type[Self], tuple[str, str]]:
        return type(self), (self.say("en"), self.zh)

    def say(self, language: Language) -> str:
        return self.zh if language == "zh" else str.__str__(self)

    def fill(self, *facts: Any, **named: Any) -> "Sentence":
        """`str.format` in each language. A fact that is a sentence goes in in that language."""
        en, zh = (
            self.say(language).format(
                *(_in(language, fact) for fact in facts),
                **{name: _in(language, fact) for name, fact in named.items()},
            )
            for language in LANGUAGES
        )
        return Sentence(en, zh)

    def joined(self, parts: Iterable[str]) -> "Sentence":
        """`str.join` in each language."""
        listed = list(parts)
        en, zh = (self.say(language).join(said(part, language) for part in listed) for language in LANGUAGES)
        return Sentence(en, zh)


COMMA = Sentence(", ", "、")
OR = Sentence(" or ", "或")
AND = Sentence(" and ", "和")


def said(text: str, language: Language) -> str:
    """A sentence in that language. Any other text, such as an id or a user's own words, stays as it is."""
    return text.say(language) if isinstance(text, Sentence) else text


def listed(parts: Iterable[str], last: Sentence = AND) -> Sentence:
    """`a, b and c`."""
    *first, final = list(parts) or [""]
    return last.joined([COMMA.joined(first), final] if first else [final])


def _in(language: Language, fact: Any) -> Any:
    return fact.say(language) if isinstance(fact, Sentence) else fact
