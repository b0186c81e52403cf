import pytest

from tests.events.files.readers.records import respelt


@pytest.mark.parametrize(
    ("written", "tiles"),
    [
        ("五万 5万 伍萬 5M ５ｍ 🀋", "5m 5m 5m 5m 5m 5m"),
        ("5筒 五饼 5条 5索 5S 幺鸡 🀐 🀡", "5p 5p 5s 5s 5s 1s 1s 9p"),
        ("东 南风 西 北 红中 发财 白板 c 🀄 🀆", "E S W N C F P C C P"),
        ("123m456p东东EE", "1m 2m 3m 4p 5p 6p E E E E"),
        ("一二三万", "1m 2m 3m"),
        ("1234567z", "E S W N P F C"),
    ],
)
def test_tiles_are_read_as_people_write_them(written, tiles):
    assert respelt("claimed", seat=0, meld="吃", tiles=written).clean[0].tiles == tuple(tiles.split())
    assert respelt("claimed", seat=0, meld="chow", tiles=written.split()).clean[0].tiles == tuple(
        tiles.split()
    )


@pytest.mark.parametrize("written", ["0m", "10m", "8z", "5w", "5", "123m", "new", "S5", ""])
def test_what_is_not_one_tile_stays_refused(written):
    assert respelt("drew", seat=0, tile=written).problem.field == "tile"


def test_a_deal_is_read_with_its_own_games_spellings():
    dealt = respelt("发牌", dealer="1", hands="12m | 3p | 4s | 中", indicator="五万", wall="99s").clean[0]
    assert (dealt.hands, dealt.indicator, dealt.wall) == (
        (("1m", "2m"), ("3p",), ("4s",), ("C",)),
        "5m",
        ("9s", "9s"),
    )
