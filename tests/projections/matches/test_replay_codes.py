"""Replay codes lead back to their match, never change, and catch a slip of the tongue."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from events.refusals import Invalid
from projections.matches.replay_codes import code_of, number_of

numbers = st.integers(1, 10**7 + 5) | st.integers(1, 10**18 - 1)


def test_codes_that_players_already_hold_stay_as_they_are():
    assert code_of(1) == "97241842"
    assert [len(code_of(no)) for no in (10**7 - 1, 10**7)] == [8, 9]


@settings(derandomize=True, database=None, deadline=None)
@given(numbers)
def test_a_code_leads_back_to_its_match(no):
    assert number_of(code_of(no)) == no


@settings(derandomize=True, database=None, deadline=None, max_examples=30)
@given(numbers)
def test_one_wrong_digit_or_two_swapped_are_caught(no):
    code = code_of(no)
    slips = {code[:at] + digit + code[at + 1 :] for at in range(len(code)) for digit in "0123456789"}
    slips |= {code[:at] + code[at + 1] + code[at] + code[at + 2 :] for at in range(len(code) - 1)}
    for slip in slips - {code}:
        with pytest.raises(Invalid):
            number_of(slip)


def test_a_code_may_be_typed_in_groups_or_full_width():
    assert number_of("9724-1842") == number_of(" ９７２４　１８４２") == 1


@pytest.mark.parametrize("text", ["", "1234567", "9724184x", "٩٧٢٤١٨٤٢", "1" * 60])
def test_what_is_no_code_is_refused(text):
    with pytest.raises(Invalid, match="replay code"):
        number_of(text)
