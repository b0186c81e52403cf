// The fields that narrow a list. What they hold goes into the address, so it can be reloaded and passed on.
import { address, here } from "../shell/address.js";
import { field, form, select } from "../shell/controls.js";
import { fill, h } from "../shell/dom.js";
import { catalogue } from "../shell/language.js";
import { redraw } from "../shell/router.js";
import { todayIn, usualPeriods } from "./days.js";
import { choices, onPhone } from "./layout.js";
import { t } from "./words.js";
import { zoneOf } from "./zones.js";

export const MAX_ID_LENGTH = 128;

const own = catalogue({
  unapplied: [
    "Not applied yet: the list below is still the earlier one.",
    "尚未应用：下方显示的仍是之前的结果。",
  ],
});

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
  const notice = h("p.notice.warn", { role: "status", hidden: true }, own("unapplied"));
  const element = form(submit, children, notice);
  const applied = JSON.stringify(typedIn(element));
  element.addEventListener("input", () => (notice.hidden = JSON.stringify(typedIn(element)) === applied));
  return element;
}

function typedIn(filters) {
  return trimmed(Object.fromEntries(new FormData(filters)));
}

/** Links or downloads that follow what is typed in `filters`, applied or not. `draw(query)` gives them. */
export function asTyped(filters, query, draw) {
  const row = h("div.row", draw(query));
  filters.addEventListener("input", () => {
    const typed = Object.entries({ ...query, ...typedIn(filters) }).filter(([, value]) => value);
    fill(row, draw(Object.fromEntries(typed)));
  });
  return row;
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
