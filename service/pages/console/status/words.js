// The status page's sentences.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Status", "状态"],
  refresh: ["Refresh", "刷新"],
  backlog: ["Backlog", "待处理"],
  caught_up: ["The workers have caught up", "已全部处理完毕"],
  behind: ["The oldest has waited {seconds} s", "最久的已等待 {seconds} 秒"],
  waiting: ["Waiting on a gap", "等待缺失事件"],
  waiting_advice: [
    "Replay stops where an event is missing. Have the game server send it, and the match goes on by itself.",
    "事件缺失时核验会暂停。请让游戏服务器补发，收到后会自动继续。",
  ],
  none_waiting: ["No match is waiting.", "没有对局在等待。"],
  missing: ["Missing", "缺失"],
  set_aside: ["Set aside", "已搁置"],
  set_aside_advice: [
    "These made a worker fail, and hold up no other. An operator can retry one once the cause is mended.",
    "这些对局处理时出错，但不影响其他对局。排除原因后，管理员可以重试。",
  ],
  none_set_aside: ["No match is set aside.", "没有被搁置的对局。"],
  error: ["Error", "错误"],
  action: ["Action", "操作"],
  retry: ["Retry", "重试"],
  queued: ["Queued again", "已重新排队"],
});
