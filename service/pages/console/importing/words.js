// The import page's sentences.
import { catalogue } from "../../shell/language.js";

export const t = catalogue({
  title: ["Import records", "导入牌谱"],
  about: [
    "Everything is checked before anything is stored, and importing a file twice pays nothing twice.",
    "全部检查通过后才会保存；同一文件重复导入不会重复计分。",
  ],
  drop: ["Drop record files here, or choose them", "把牌谱文件拖到这里，或点击选择"],
  formats: [
    "JSON Lines, JSON, CSV, TSV or Excel; also in gzip, zstd or zip",
    "支持 JSON Lines、JSON、CSV、TSV、Excel，可以是 gzip、zstd 或 zip 压缩包",
  ],
  remove: ["Take {name} off the list", "移除 {name}"],
  reading: [
    "Time zone, room, players and options, if the file has none",
    "文件中没有时区、房间、玩家或规则选项时，在此填写",
  ],
  zone: ["Time zone", "时区"],
  zone_hint: ["For times that state none: Asia/Shanghai or +08:00", "用于未注明时区的时间，如 Asia/Shanghai 或 +08:00"],
  room_hint: ["For another program's log, which has no ids", "用于没有编号的第三方日志"],
  players_hint: ["Its four players by seat, between commas", "该日志的四名玩家，按座位顺序，用逗号分隔"],
  option: ["Game options", "规则选项"],
  option_hint: ["For records that don't give them: stake=10 tax=50", "用于未记录这些选项的牌谱，如 stake=10 tax=50"],
  needs_zone: [
    "Its times state no zone. Fill in Time zone above, and import again.",
    "其中的时间没有时区。请在上方填写“时区”，再重新导入。",
  ],
  mend_fields: ["Put the marked field right, and import again.", "请修改标出的一栏，再重新导入。"],
  many_findings: ["Do these matches show many findings?", "这些对局的问题很多？"],
  infer: ["Infer the room's options", "推断房间规则"],
  import: ["Import", "导入"],
  choose_first: ["Choose a file first.", "请先选择文件。"],
  unreadable: [
    "{name} can't be read. If it has changed since it was chosen, or is a folder, choose the file again.",
    "无法读取 {name}。如果文件在选择后有改动，或者它是文件夹，请重新选择文件。",
  ],
  imported: ["Imported", "导入完成"],
  nothing_new: ["Nothing new: all of this was stored already", "没有新内容：这些事件此前已保存"],
  stored: ["Events stored", "新保存的事件"],
  repeated: ["Already there", "已存在的事件"],
  matches: ["Matches", "对局"],
  notices: ["Worth knowing", "提示"],
  first_matches: ["The first {count} are listed.", "仅列出前 {count} 场。"],
  refused: ["Nothing was stored", "未保存任何内容"],
  problems: [
    "{count} {count|problem|problems} found. Mend the file and choose it again.",
    "发现 {count} 处错误。请修改文件后重新选择。",
  ],
  more_problems: ["There are at least {count} more.", "此外至少还有 {count} 处。"],
  list: ["Problems", "错误"],
  problem: ["Problem", "错误"],
  file: ["File", "文件"],
  line: ["Line", "行"],
  field: ["Field", "字段"],
});
