// The fields that narrow a list. What they hold goes into the address, so it can be reloaded and passed on.
import { address, here } from "../shell/address.js";
import { field, form, select } from "../shell/controls.js";
import { h } from "../shell/dom.js";
import { redraw } from "../shell/router.js";
import { todayIn, usualPeriods } from "./days.js";
import { choices, onPhone } from "./layout.js";
import { t } from "./words.js";
import { zoneOf } from "./zones.js";

export const MAX_ID_LENGTH = 128;

/** This page's address, with some of its query changed. */
export function withQuery(changes) {
  const { segments, query } = here();
  return address(segments, { ...query, ...changes });
}

export function trimmed(values) {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, value.trim()]));
}

export function filterForm(...children) {
  function submit(values) {
    const wanted = withQuery(trimmed(values));
    if (wanted === location.hash) redraw();
    else location.hash = wanted;
  }
  return form(submit, children);
}

export function textField(name, label, query, hint) {
  return field(label, h("input", { name, value: query[name], maxlength: MAX_ID_LENGTH, autocomplete: "off" }), hint);
}

/** `listed` are `[value, label]` pairs; "any" comes first. */
export function choiceField(name, label, query, listed) {
  return field(label, select([["", t("any")], ...listed], { name, value: query[name] ?? "" }));
}

export function dayFields(query) {
  const [from, to] = ["from", "to"].map((name) =>
    h("input", { type: "date", name, value: query[name], max: "9998-12-31" }),
  );
  to.min = from.value;
  from.addEventListener("change", () => (to.min = from.value));
  return [field(t("from"), from), field(t("to"), to)];
}

/** Today, this week and so on, as the calendar stands in the room. `dropped` are cleared by a choice. */
export function quickPeriods(query, room, dropped = {}) {
  const periods = Object.entries(usualPeriods(todayIn(zoneOf(room))));
  const choice = ([name, { from, to }]) => [
    t(name),
    withQuery({ ...dropped, from, to }),
    from === query.from && to === query.to,
  ];
  return choices(t("period"), periods.map(choice));
}

export function applyButton() {
  return h("button.apply", t("apply"));
}

/** Fields that a phone keeps folded away until they are wanted, or one is `inUse`. */
export function folded(inUse, ...children) {
  const open = inUse || !onPhone();
  return h("details.folded", { open }, h("summary", t("filters")), h("div.stack", children));
}

export function clearLink(kept = {}) {
  return h("a.button", { href: address(here().segments, kept) }, t("clear"));
}
