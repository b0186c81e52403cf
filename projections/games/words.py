"""The catalogue over plain pairs of English and Chinese, for callers that don't use `Sentence` yet."""

from collections.abc import Mapping, Sequence

from events import languages
from events.languages import Language
from projections.games import catalogue
from projections.games.catalogue import Wording, seat_name, signed
from projections.games.sentences import NOTES

__all__ = ["NOTES", "Catalogue", "Sentence", "Wording", "listed", "pick", "seat_name", "signed"]

Sentence = tuple[str, str]


def pick(sentence: Sentence, language: Language) -> str:
    return sentence[language == "zh"]


def listed(parts: Sequence[str], language: Language, *, either: bool = False) -> str:
    return languages.listed(parts, languages.OR if either else languages.AND).say(language)


class Catalogue(catalogue.Catalogue):
    def __init__(self, sentences: Mapping[str, Sentence], wordings: Mapping[str, Wording]) -> None:
        super().__init__({key: languages.Sentence(*pair) for key, pair in sentences.items()}, wordings)
