"""A chance in plain words."""

from events.languages import Sentence

RAREST = 10**9


def one_in(p_value: float) -> Sentence:
    """To two figures, such as: about 1 in 150,000."""
    if p_value * RAREST < 1:
        return Sentence("less than 1 in a billion", "不到十亿分之一")
    odds = round(float(f"{1 / p_value:.2g}"))
    in_chinese = (
        f"{odds / 10**8:g} 亿" if odds >= 10**8 else f"{odds / 10**4:g} 万" if odds >= 10**4 else f"{odds} "
    )
    return Sentence(f"about 1 in {odds:,}", f"约 {in_chinese}分之一")


def rounded(p_value: float) -> float:
    return float(f"{p_value:.6g}")
