// The sentences of the page of keys.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Keys", "密钥"],
  about: [
    "Give each person and each game server a key of their own, so that a history says who did what.",
    "请给每个人、每台游戏服务器单独发放密钥，这样处理记录里才能看出是谁操作的。",
  ],
  in_force: ["In force", "有效"],
  revoked: ["Revoked", "已吊销"],
  looks: ["Looks at open deals", "未结束牌局的查看记录"],
  shown: ["Which list", "列表"],
  made: ["Made", "创建时间"],
  yours: ["Yours", "当前密钥"],
  actions: ["Actions", "操作"],
  make: ["Make a key", "创建密钥"],
  label_hint: ["Whose key it is, or what it is for.", "这是谁的密钥，或者作何用途。"],
  rooms_hint: ["One to a line. Leave it empty for every room.", "每行一个；留空表示全部房间。"],
  own_rooms_hint: ["One to a line, from among your own.", "每行一个，且须是你有权限的房间。"],
  new_key: ["The new key", "新密钥"],
  once: ["Copy it now: it can't be shown again.", "请立即复制，之后无法再次查看。"],
  secret: ["Secret", "密钥内容"],
  revoke: ["Revoke", "吊销"],
  revoke_named: ["Revoke {name}", "吊销 {name}"],
  revoke_about: [
    "It stops working at once, and so do the share links made with it. This can't be undone.",
    "该密钥及用它生成的分享链接将立即失效，且无法恢复。",
  ],
  revoke_own: ["You are signed in with this key, and will be signed out.", "你正在使用这个密钥，吊销后将退出登录。"],
  none: ["There are none", "没有记录"],
  where: ["Shown as far as", "查看到"],
});
