"""What an alert says, in both languages."""

from events.languages import Sentence
from projections.alerts.alert import Kind, Raised

_ROOM = Sentence("room {room}", "房间 {room} ")
_BUILD = Sentence("server build {server}", "服务器版本 {server} ")

_SENTENCES: dict[Kind, Sentence] = {
    "finding_rate": Sentence(
        "In {where}, {code} was found in {jump.recent.faulty_deals:,} of the latest "
        "{jump.recent.deals:,} deals, against {jump.before.faulty_deals:,} of {jump.before.deals:,} before.",
        "{where}最近 {jump.recent.deals:,} 局中有 {jump.recent.faulty_deals:,} 局出现 {code}，"
        "此前 {jump.before.deals:,} 局中只有 {jump.before.faulty_deals:,} 局。",
    ),
    "set_aside": Sentence(
        "In {where}, matches made a worker fail and were set aside: {count:,} at first.",
        "{where}有对局处理出错，已被搁置，告警时为 {count:,} 场。",
    ),
    "abandoned": Sentence(
        "In {where}, matches stopped inside a deal and nothing more has come: {count:,} at first.",
        "{where}有对局停在一局中途，此后再无事件，告警时为 {count:,} 场。",
    ),
    "scoring_lag": Sentence(
        "Scoring fell behind: stored play had waited {count:,} seconds.",
        "计分滞后：已存入的对局等待了 {count:,} 秒。",
    ),
    "seal_lag": Sentence(
        "The seal fell behind: stored play had waited {count:,} seconds.",
        "封存滞后：已存入的对局等待了 {count:,} 秒。",
    ),
}


def sentence_of(raised: Raised) -> Sentence:
    subject = raised.subject
    where = (_ROOM if subject.server is None else _BUILD).fill(room=subject.room, server=subject.server)
    return _SENTENCES[subject.kind].fill(where=where, code=subject.code, jump=raised.jump, count=raised.count)
