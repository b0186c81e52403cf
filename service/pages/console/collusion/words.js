// The sentences round the ranking of pairs. The results' own come from the API.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Collusion", "串通排查"],
  about: [
    "Players' choices, held against cards that they should not have known. A result is a lead to review: it moves no points.",
    "把玩家的出牌选择与他们本不该知道的牌作对照。结果只是供复核的线索，不会改动任何分数。",
  ],
  which_room: ["Which room?", "要排查哪个房间？"],
  which_advice: [
    "Give a room, and a player too if the complaint names one.",
    "请填写房间；若申诉指向某位玩家，可一并填写。",
  ],
  suspicious: ["Something to review", "有可疑线索"],
  nothing_found: ["No pair stands out", "未见可疑组合"],
  too_little: ["Too little to tell", "样本太少"],
  behind: ["Incomplete", "尚未统计完"],
  lead: ["Suspicious", "可疑"],
  ordinary: ["Ordinary", "正常"],
  feeding: ["Feeding", "喂牌"],
  soft_play: ["Soft play", "放水"],
  shared_hands: ["Shared hands", "通牌"],
  colon: [": ", "："],
  ranking: ["Every pair, least likely first", "全部组合（最不寻常的在前）"],
  pair: ["Giver → taker", "出牌方 → 受益方"],
  signal: ["Signal", "迹象"],
  result: ["Result", "结果"],
  evidence: ["Evidence", "依据"],
  counts: ["See the counts", "查看明细"],
  p_value: ["p, corrected", "校正后 p 值"],
  moves: ["Moves that show it", "相关出牌"],
  dispute: ["Open a dispute", "发起申诉"],
  together: ["Their matches together", "两人同桌的对局"],
});
