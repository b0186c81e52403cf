// The sentences round the fairness answer. The answer's own come from the API.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Was the dealing fair?", "发牌公平吗？"],
  about: [
    "Compares the prized cards that were dealt in the chosen period with exact chance.",
    "把所选时间段内起手拿到的好牌数量，与精确概率作比较。",
  ],
  check: ["Check the dealing", "检验发牌"],
  no_deals: ["No deals to look at", "没有可检验的牌局"],
  ordinary: ["Nothing unusual", "未见异常"],
  unusual: ["Unusual", "结果异常"],
  comparisons: ["The comparisons, least likely first", "各项比较（最不寻常的在前）"],
  holder: ["Dealt to", "发给"],
  prize: ["Cards", "牌"],
  guandan_jokers: ["Jokers", "大小王"],
  guandan_wilds: ["Wilds", "逢人配"],
  wuhan_wilds: ["Wilds", "赖子"],
  wuhan_reds: ["Reds", "红中"],
  hands: ["Hands", "手数"],
  observed: ["Dealt", "实际"],
  expected: ["By chance", "期望"],
  p_value: ["p, corrected", "校正后 p 值"],
});
