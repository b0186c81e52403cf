// The sentences of the findings overview.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Findings", "问题"],
  about: [
    "Moves and settlements that broke a rule. One server bug shows as one spike.",
    "违反规则的操作和结算。服务器的一个缺陷，会在图上表现为一个尖峰。",
  ],
  total: ["{total} {count|finding|findings}", "共 {total} 条问题"],
  by_day: ["Findings by day", "每日问题数"],
  by_days: ["Findings by {days} days", "每 {days} 天问题数"],
  by_hour: ["Findings by hour", "每小时问题数"],
  chart_hint: ["Choose a bar to look closer. Times are in {zone}.", "点击柱形可查看详情。时间按 {zone} 时区显示。"],
  bar: ["{when}: {count} {count|finding|findings}", "{when}：{count} 条"],
  by_code: ["By kind", "按类型"],
  by_rule: ["By rule", "按规则"],
  by_room: ["By room", "按房间"],
  rest: ["Less common ones are not shown.", "较少见的未列出。"],
  only: ["Only:", "仅看："],
  drop: ["Stop narrowing to {what}", "取消筛选：{what}"],
  list: ["Newest first", "问题明细（最新在前）"],
  finding: ["Finding", "问题"],
  where: ["Where", "出处"],
  nothing: ["No findings", "没有发现问题"],
  nothing_advice: ["Every match checked so far keeps to the rules.", "目前核验过的对局都符合规则。"],
  nothing_here: ["None fits these filters. Loosen them to see more.", "没有符合筛选条件的问题，可以放宽条件再看。"],
});
