"""A chance in plain words."""

import pytest

from projections.fair_play.odds import one_in


@pytest.mark.parametrize(
    ("p_value", "english", "chinese"),
    [
        (6.7e-06, "about 1 in 150,000", "约 15 万分之一"),
        (0.004, "about 1 in 250", "约 250 分之一"),
        (4e-09, "about 1 in 250,000,000", "约 2.5 亿分之一"),
        (1e-300, "less than 1 in a billion", "不到十亿分之一"),
    ],
)
def test_it_is_rounded_to_two_figures(p_value, english, chinese):
    assert (one_in(p_value), one_in(p_value).zh) == (english, chinese)
