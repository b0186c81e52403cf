"""The replay code (回放码): a match's number as digits that a player can read out. It is no secret."""

import re
import unicodedata
from contextlib import suppress

from events.languages import Sentence
from events.refusals import Invalid, NotFound
from events.store.database import Connection
from events.store.matches import StoredMatch, find_match, matches_numbered

# Before the check digit. Codes grow by a digit at the ten-millionth match, and older ones stay as they are.
FEWEST_DIGITS = 7
MOST_DIGITS = 18
# Players keep their codes, so these never change. The factor shares no divisor with 10, so it can be undone.
FACTOR = 618_033_988_743_819_661
OFFSET = 271_828_182_845_904_523
# Damm's quasigroup: its check digit catches any one wrong digit, and any two neighbours swapped.
DAMM = (
    "0317598642",
    "7092154863",
    "4206871359",
    "1750983426",
    "6123045978",
    "3674209581",
    "5869720134",
    "8945362017",
    "9438617205",
    "2581436790",
)
NOT_DIGITS = Sentence("code: a replay code is {} digits or a few more", "code：回放码是 {} 位或更长的数字")
WRONG_DIGIT = Sentence(
    "code: {} is not a replay code: a digit is wrong or missing", "code：{} 不是回放码，有一位数字错了或漏了"
)


def code_of(no: int) -> str:
    width = max(FEWEST_DIGITS, len(str(no)))
    digits = f"{(no * FACTOR + OFFSET) % 10**width:0{width}}"
    return digits + _check_digit(digits)


def number_of(code: str) -> int:
    """The match number behind a code, which may be typed with spaces, dashes or full-width digits."""
    digits = re.sub(r"[\s-]", "", unicodedata.normalize("NFKC", code))
    if not (digits.isascii() and digits.isdigit() and FEWEST_DIGITS < len(digits) <= MOST_DIGITS + 1):
        raise Invalid(NOT_DIGITS.fill(FEWEST_DIGITS + 1), field="code")
    modulus: int = 10 ** (len(digits) - 1)
    no = (int(digits[:-1]) - OFFSET) * pow(FACTOR, -1, modulus) % modulus
    if code_of(no) != digits:
        raise Invalid(WRONG_DIGIT.fill(digits), field="code")
    return no


def match_meant(connection: Connection, text: str) -> StoredMatch:
    """The match with this id or, if there is none, with this replay code."""
    try:
        return find_match(connection, text)
    except NotFound as unknown:
        with suppress(Invalid):
            for match in matches_numbered(connection, [number_of(text)]):
                return match
        raise unknown


def _check_digit(digits: str) -> str:
    check = "0"
    for digit in digits:
        check = DAMM[int(check)][int(digit)]
    return check
