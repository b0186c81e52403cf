// The moves that "why wouldn't it let me?" can ask about, and the question that a logged move would be.
import { catalogue } from "../shell/language.js";

export const MOVES = {
  guandan: ["play", "pass", "tribute", "return", "refuse_tribute"],
  wuhan: ["win", "discard", "chow", "pung", "kong", "concealed_kong", "added_kong", "red_kong", "wild_kong", "draw"],
};
export const TO_A_SEAT = ["tribute", "return"];
export const WITHOUT_PIECES = ["pass", "refuse_tribute", "win"];

const MOVE_OF_EVENT = {
  played: "play",
  passed: "pass",
  tribute_paid: "tribute",
  tribute_returned: "return",
  tribute_refused: "refuse_tribute",
  drew: "draw",
  discarded: "discard",
  won: "win",
};

export const t = catalogue({
  move: ["Move", "操作"],
  any_move: ["Whichever fits", "按所选的牌判断"],
  to: ["To", "给谁"],
  due_seat: ["The seat that it is due to", "按规则应给的座位"],
  before_finding: [
    "Asks about the table as it stood before move {seq}, which broke a rule.",
    "第 {seq} 步有问题，按这一步之前的牌面判断。",
  ],
  play: ["Play", "出牌"],
  pass: ["Pass", "不出"],
  tribute: ["Pay tribute", "进贡"],
  return: ["Return a card", "还贡"],
  refuse_tribute: ["Refuse tribute", "抗贡"],
  win: ["Win", "胡"],
  draw: ["Draw", "摸牌"],
  discard: ["Discard", "出牌"],
  chow: ["Chow", "吃"],
  pung: ["Pung", "碰"],
  kong: ["Claimed kong", "明杠"],
  concealed_kong: ["Concealed kong", "暗杠"],
  added_kong: ["Added kong", "蓄杠"],
  red_kong: ["Red kong", "红中杠"],
  wild_kong: ["Wild kong", "赖子杠"],
});

/** `{ move, to, pieces }`; all are empty for an event that is no seat's move. */
export function questionOf(event) {
  const move = MOVE_OF_EVENT[event.type] ?? event.meld ?? (event.kind ? `${event.kind}_kong` : "");
  const pieces = event.cards ?? event.tiles ?? [event.card ?? event.tile].filter(Boolean);
  return { move, to: event.to ?? "", pieces };
}
