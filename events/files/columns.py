"""The columns of a sheet that holds a record, and their other names."""

from events.files.spelling import Spellings, folded
from events.games import of_each_game

# The column for a whole event as JSON. A long one runs on in the cells beyond the last column.
EVENT = "event"
# The `type` of the row whose `seq` is the closing count.
END = "end"
# Fields that hold a user's own text, which is never respelt.
TEXT_FIELDS = ("match", "room", "what", "sitting", "server")

_GAMES: dict[str, Spellings] = of_each_game("spellings", "SPELLINGS")
_LEADING = {
    "match": ["match id", "对局", "对局编号", "对局号", "对局ID", "牌局", "牌局编号", "局号", "比赛"],
    "seq": ["sequence", "序号", "事件序号"],
    "type": ["event type", "类型", "事件类型"],
    "at": ["time", "timestamp", "时间", "时间戳"],
    "seat": ["座位", "座位号"],
}
_TRAILING = {
    "points": ["得分", "分数", "积分"],
    "what": ["说明", "事项"],
    "game": ["游戏"],
    "room": ["room id", "房间", "房间号"],
    "players": ["玩家"],
    "options": ["选项", "规则"],
    "meta": ["附加信息", "元数据"],
    EVENT: ["payload", "json", "data", "body", "事件"],
}
# Version 1.0.0 had no such columns. They come last, since a program may read the others by position.
# Beside a column of JSON they are a dump's own, as they were then.
_HALL = {
    "funds": ["携带分", "余额"],
    "expired": ["到时", "时间到"],
    "sitting": ["场次", "场次编号"],
    "server": ["服务器版本"],
}
_HEADERS = [_LEADING, *(game.headers for game in _GAMES.values()), _TRAILING, _HALL]

HALL_FIELDS = tuple(_HALL)
COLUMNS = tuple(dict.fromkeys(column for headers in _HEADERS for column in headers))
COLUMN_NAMED = {
    folded(name): column
    for headers in _HEADERS
    for column, names in headers.items()
    for name in (column, *names)
}
