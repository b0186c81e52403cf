"""Frames hold only what changed, and put together again they are the fold's own view."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from projections.replay.frames import changes
from tests.projections.replay.framing import applied

values = st.recursive(
    st.none() | st.integers(2, 5) | st.sampled_from(["S5", "H5"]),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from("ab"), inner),
)


@given(values, values)
def test_changes_turn_any_table_into_any_other(before, after):
    assert applied(copy.deepcopy(before), changes(before, after, [])) == after


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"turn": 1, "wall": [1, 2]}, {"turn": 2, "wall": [1, 2]}, [[["turn"], 2]]),
        ({"wall": [1, 2, 3]}, {"wall": [2, 3]}, [[["wall"], 0, 1, []]]),
        ({"hands": [[1, 1, 2], None]}, {"hands": [[1, 1, 1, 2], None]}, [[["hands", 0], 2, 0, [1]]]),
    ],
)
def test_what_stayed_the_same_is_left_out(before, after, expected):
    assert list(changes(before, after, [])) == expected
