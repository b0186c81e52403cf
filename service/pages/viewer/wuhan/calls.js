// What a player calls out for a claim, a kong or a win.
import { t } from "./words.js";

export function callOf({ event, table }) {
  switch (event.type) {
    case "claimed":
      return t(event.meld);
    case "kong_declared":
      return t(`kong_${event.kind}`);
    case "won":
      return t(table.won?.from === null ? "self_drawn" : "won");
  }
}
