// The search page's sentences.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Find a match", "查找对局"],
  box: ["Player, replay code, or the id of a match, sitting or dispute", "玩家、回放码，或对局、连局、申诉的编号"],
  search: ["Search", "查找"],
  verdict: ["Verdict", "核验结果"],
  unverified: ["Not checked yet", "尚未核验"],
  latest: ["Latest matches", "最近的对局"],
  found: ["Matches", "对局"],
  exact: ["The match with this code or id", "回放码或编号对应的对局"],
  code: ["Replay code", "回放码"],
  deals: ["Deals", "局数"],
  others: ["Names that begin like this:", "昵称以此开头的玩家："],
  is_room: ["There is also a room:", "还有同名房间："],
  is_sitting: ["There is a sitting:", "找到连局："],
  is_dispute: ["There is a dispute:", "找到申诉："],
  more_players: [
    "More players have such a name than are shown. Type more of it, or give their id.",
    "这样昵称的玩家还有更多，未全部列出。请输入更完整的昵称，或改用玩家编号。",
  ],
  other_player: ["At a table with", "同桌玩家"],
  sitting: ["Sitting", "连局"],
  sitting_named: ["Sitting {sitting}", "连局 {sitting}"],
  server: ["Server build", "服务器版本"],
  ledger: ["Open the ledger", "查看流水"],
  bad_code: [
    "If this is a replay code, a digit is wrong or missing. Ask the player to read it again.",
    "如果这是回放码，那么有数字输错或漏输了，请让玩家再念一遍。",
  ],
  nothing: ["No match fits", "没有符合条件的对局"],
  nothing_advice: [
    "Check the spelling, or loosen the filters. A player is found by their whole id or display name.",
    "请检查输入，或放宽筛选条件。查找玩家需要完整的编号或昵称。",
  ],
  no_matches: ["There are no matches yet", "还没有对局"],
  no_matches_advice: [
    "They appear here once a game server sends its events, or a record file is imported.",
    "游戏服务器发来事件或导入牌谱文件后，对局就会显示在这里。",
  ],
  import: ["Import a file", "导入文件"],
});
