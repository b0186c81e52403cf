// A cited rule, as a button that opens its title and text.
import { get, path } from "./api.js";
import { dialog } from "./controls.js";
import { h, stylesheet } from "./dom.js";
import { catalogue, language } from "./language.js";
import { load } from "./states.js";

await stylesheet(new URL("rules.css", import.meta.url));

const t = catalogue({
  rule: ["Rule {rule}", "规则 {rule}"],
  read: ["Read rule {rule}", "查看规则 {rule}"],
});

// An option or a code in backticks, or another rule's number.
const MARKED = /(`[^`]+`|\b[A-Z]\d{1,2}\b)/;
const RULE = /^[GWH]\d+$/;

function marked(line) {
  return line.split(MARKED).map((part) => {
    if (part.startsWith("`")) return h("code", part.slice(1, -1));
    return RULE.test(part) ? ruleLink(part) : part;
  });
}

export function openRule(rule) {
  const body = h("div.rule-text", { "aria-live": "polite" });
  dialog(t("rule", { rule }), body);
  load(body, async () => {
    // This route needs no key, so a share link's page can use it too.
    const { title, text } = await get(path`/shared/rules/${rule}`, { lang: language() });
    return [h("h3", title), text.split("\n").map((line) => h("p", marked(line)))];
  });
}

/** It must not stand inside a link or another button. */
export function ruleLink(rule, label = rule) {
  function onclick(event) {
    // A row that is itself clickable stays where it is.
    event.stopPropagation();
    openRule(rule);
  }
  return h("button.rule-link", { type: "button", title: t("read", { rule }), "aria-haspopup": "dialog", onclick }, label);
}
