// Every page, by address. One with `nav` is in the navigation, and the first of those is the home page.
// `section` names the navigation entry that a page belongs to. An `open` page needs no key,
// and any other a viewer's, unless it names a higher `role`.
const inConsole = (file) => () => import(`./console/${file}.js`);

export const PAGES = [
  { path: "matches", nav: ["Search", "查找"], load: inConsole("search/page") },
  { path: "matches/:match", section: "matches", load: () => import("./viewer/page.js") },
  { path: "players/:player", section: "matches", load: inConsole("player/page") },
  { path: "rooms", nav: ["Rooms", "房间"], load: inConsole("rooms/list") },
  { path: "rooms/:room", section: "rooms", load: inConsole("rooms/page") },
  { path: "rooms/:room/statements/:number", section: "rooms", load: inConsole("rooms/statement") },
  { path: "findings", nav: ["Findings", "问题"], load: inConsole("findings/page") },
  { path: "disputes", nav: ["Disputes", "申诉"], role: "auditor", load: inConsole("disputes/list") },
  { path: "disputes/:id", section: "disputes", role: "auditor", load: inConsole("disputes/page") },
  { path: "rescores", nav: ["Re-scorings", "重算"], role: "auditor", load: inConsole("rescores/list") },
  { path: "rescores/new", section: "rescores", role: "auditor", load: inConsole("rescores/start") },
  { path: "rescores/:id", section: "rescores", role: "auditor", load: inConsole("rescores/page") },
  { path: "inferences/new", section: "rescores", role: "auditor", load: inConsole("inferring/start") },
  { path: "inferences/:id", section: "rescores", role: "auditor", load: inConsole("inferring/page") },
  { path: "collusion", nav: ["Collusion", "串通"], role: "auditor", load: inConsole("collusion/page") },
  { path: "import", nav: ["Import", "导入"], role: "operator", load: inConsole("importing/page") },
  { path: "expiries", nav: ["Expiry", "清除"], role: "operator", load: inConsole("expiries/list") },
  { path: "expiries/:id", section: "expiries", role: "operator", load: inConsole("expiries/page") },
  { path: "status", nav: ["Status", "状态"], load: inConsole("status/page") },
  { path: "keys", nav: ["Keys", "密钥"], role: "operator", load: inConsole("keys/page") },
  { path: "shared/:token", open: true, load: () => import("./viewer/page.js") },
];
