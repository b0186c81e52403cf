// The sentences round the fairness answer. The answer's own come from the API.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Was the dealing fair?", "发牌公平吗？"],
  about: [
    "Compares the hands of the chosen period with exact chance: wilds, bombs, high cards, nearness to ready.",
    "把所选时间段内的起手牌（赖子、炸弹、大牌、成形程度等）与精确概率作比较。",
  ],
  check: ["Check the dealing", "检验发牌"],
  no_deals: ["No deals to look at", "没有可检验的牌局"],
  ordinary: ["Nothing unusual", "未见异常"],
  unusual: ["Unusual", "结果异常"],
  comparisons: ["The comparisons", "各项比较"],
  holder: ["Dealt to", "发给"],
  table: ["The whole table", "全桌"],
  prize: ["Counted", "统计项"],
  hands: ["Hands", "手数"],
  observed: ["Dealt", "实际"],
  expected: ["By chance", "期望"],
  p_value: ["p, corrected", "校正后 p 值"],
});
