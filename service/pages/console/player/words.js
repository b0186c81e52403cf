// The sentences of a player's page.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  id: ["Player {player}", "玩家编号 {player}"],
  no_name: ["No display name", "未设置昵称"],
  matches: ["Matches", "对局"],
  disputes: ["Disputes", "申诉"],
  balance: ["Balance", "余额"],
  balance_hint: ["What the player has really seen", "玩家实际到账的分数"],
  due: ["Due", "应得"],
  due_hint: ["What the rules and corrections give", "按规则和已有更正应得的分数"],
  owed: ["Owed {points} {count|point|points}.", "少得 {points} 分。"],
  overpaid: ["Paid {points} {count|point|points} too many.", "多得 {points} 分。"],
  differs: [
    "The server paid other points than the rules give, and that has not been put right.",
    "服务器结算的分数与规则不符，且尚未更正。",
  ],
  agrees: ["Balance and due agree.", "余额与应得一致。"],
  wrong_settlements: ["See the wrong settlements", "查看有误的结算"],
  rescore: ["Re-score this player's matches", "重算该玩家的对局"],
  ledger: ["Ledger", "流水"],
  only_room: ["Balance and due count only room {room}.", "余额与应得只统计房间 {room}。"],
  where: ["Where", "出处"],
  kind: ["Kind", "类型"],
  kind_rules: ["By the rules", "按规则"],
  kind_server: ["Server differed", "服务器差额"],
  kind_adjustment: ["Adjustment", "调整"],
  no_entries: ["No entries", "没有流水"],
  no_entries_advice: [
    "Nothing was won or lost here. Check the player's id, or choose a longer period.",
    "这里没有输赢记录。请核对玩家编号，或选择更长的时间段。",
  ],
  rename: ["Change the name", "修改昵称"],
  name: ["Display name", "昵称"],
  name_hint: ["Only the name changes. No event holds it.", "只改昵称，不会改动任何事件。"],
  erase: ["Erase the name", "删除昵称"],
  erase_about: [
    "The player will be shown by id alone. Their matches and points stay as they are.",
    "此后只显示玩家编号，对局和分数不受影响。",
  ],
});
