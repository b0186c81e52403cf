// The viewer's keys, and the dialog that lists them.
import { dialog } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { t } from "./words.js";

const CAPS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space" };

// A sentence's key, the keys, and what they do. The action gets the key's place in its list.
function shortcuts({ replay, autoplay, following }) {
  const jump = (near) => (place) => replay.go(replay[near](place ? 1 : -1));
  return [
    ["keys_move", ["ArrowLeft", "ArrowRight"], jump("nearMove")],
    ["keys_trick", ["ArrowUp", "ArrowDown"], jump("nearTrick")],
    ["keys_deal", ["[", "]"], jump("nearDeal")],
    ["keys_ends", ["Home", "End"], (place) => replay.go(place ? replay.deal.through : replay.deal.seq)],
    ["keys_play", [" "], () => autoplay.toggle()],
    ["keys_speed", ["-", "="], (place) => autoplay.shiftSpeed(place ? 1 : -1)],
    ["keys_finding", ["p", "n"], jump("nearFinding")],
    ["keys_seat", ["0", "1", "2", "3"], (seat) => replay.sit(seat)],
    ["keys_open", ["a"], () => replay.sit(replay.seat, !replay.allOpen)],
    ...(replay.source.shared ? [] : [["keys_live", ["l"], () => following.toggle()]]),
  ];
}

export function showKeys(parts) {
  const cap = (key) => h("kbd", CAPS[key] ?? (key.length === 1 ? key.toUpperCase() : key));
  const row = ([sentence, keys]) => h("div", h("dt", keys.map(cap)), h("dd", t(sentence)));
  dialog(t("keys"), h("dl.keys", shortcuts(parts).map(row)));
}

// The focused control keeps the keys that it has a use for.
function isTaken({ target, key }) {
  if (target.closest("dialog, textarea, input:not([type=range], [type=checkbox])")) return true;
  if (target.matches("select")) return key !== "ArrowLeft" && key !== "ArrowRight";
  if (target.matches(".explanation-body, .scroller") && key.match(/Up|Down/))
    return target.scrollHeight > target.clientHeight;
  return key === " " && target.matches("button:not([data-seq]), summary, [type=checkbox]");
}

export function listenForKeys(parts, signal) {
  const all = [...shortcuts(parts), ["keys", ["?"], () => showKeys(parts)]];
  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    const key = event.key === "+" ? "=" : event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [, keys, act] = all.find(([, candidates]) => candidates.includes(key)) ?? [];
    if (!act) return;
    event.preventDefault();
    parts.replay.inTurn(() => act(keys.indexOf(key)));
  }
  document.addEventListener("keydown", onKey, { signal });
}
