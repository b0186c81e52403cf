// A player's balance and due, and in plain words whether they differ.
import { h } from "../../shell/dom.js";
import { number, points } from "../../shell/format.js";
import { figures } from "../layout.js";
import { t } from "./words.js";

/** `remedies` are shown only if they do. */
export function standing({ balance, due }, remedies) {
  const count = Math.abs(due - balance);
  const gap = t(due > balance ? "owed" : "overpaid", { count, points: number(count) });
  return h(
    "div.standing",
    figures([t("balance"), points(balance), t("balance_hint")], [t("due"), points(due), t("due_hint")]),
    count === 0
      ? h("p.notice.good", t("agrees"))
      : h("div.notice.warn", h("p", h("strong", gap), " ", t("differs")), remedies && h("p.row", remedies)),
  );
}
