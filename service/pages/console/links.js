// Links to the things that the console names: players, rooms, moves, cases and jobs.
import { address } from "../shell/address.js";
import { h } from "../shell/dom.js";
import { ruleLink } from "../shell/rules.js";
import { t } from "./words.js";

const PAGE_OF_REASON = { case: "disputes", job: "rescores" };

/** A name can't turn the text round it right to left. */
export function playerLink(player, name) {
  return h("a", { href: address(["players", player]), title: name && player }, h("bdi", name ?? player));
}

/** The same, with the id beside a name, for where two players must not be mistaken. */
export function playerWithId(player, name) {
  return h("span", playerLink(player, name), name && [" ", h("bdi.hint", player)]);
}

export function roomLink(room) {
  return h("a", { href: address(["rooms", room]) }, h("bdi", room));
}

export function matchLink(match, label = match) {
  return h("a", { href: address(["matches", match]) }, h("bdi", label));
}

export function moveLink(match, seq) {
  return h(
    "a",
    { href: address(["matches", match], { seq }) },
    h("bdi", match),
    " · ",
    h("span.unbroken", t("move", { seq })),
  );
}

/** `reason` is "case:ID" or "job:ID", as an adjustment names it. */
export function reasonLink(reason) {
  const [kind, id] = reason.split(":");
  return kind in PAGE_OF_REASON ? h("a", { href: address([PAGE_OF_REASON[kind], id]) }, t(kind, { id })) : reason;
}

export function cited(rules) {
  return rules.map((rule) => ruleLink(rule));
}

/** In fours, as it is read out. */
export function replayCode(code) {
  return h("code.unbroken", code.replace(/\d{4}(?=\d)/g, "$& "));
}
