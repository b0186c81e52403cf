// The parts that a console page is laid out with: its head, panels, large figures and particulars.
import { h } from "../shell/dom.js";

export function onPhone() {
  return matchMedia("(max-width: 640px)").matches;
}

/** `beside` stands next to the title, `about` under it, and `actions` at the far end. */
export function pageHead(title, { beside, about, actions } = {}) {
  return h(
    "div.page-head",
    h("div", h("div.row", h("h1", title), beside), about && h("p.muted", about)),
    actions && h("div.row", actions),
  );
}

export function panel(title, ...content) {
  return panelWith(title, null, ...content);
}

export function panelWith(title, actions, ...content) {
  return h("section.panel.stack", h("div.row.spread", h("h2", title), actions && h("div.row", actions)), content);
}

/** Each is `[label, figure, hint]`. */
export function figures(...listed) {
  const one = ([label, figure, hint]) => h("div", h("dt", label), h("dd.large", figure), hint && h("dd.hint", hint));
  return h("dl.figures", listed.filter(Boolean).map(one));
}

/** Each is `[label, value]`; one with no value is left out. */
export function particulars(...listed) {
  const one = ([label, value]) => h("div", h("dt", label), h("dd", value));
  return h("dl.particulars", listed.filter((pair) => pair?.[1]).map(one));
}

/** `tone` is "good", "warn", "bad" or nothing. */
export function badge(text, tone) {
  return h("span.badge", { class: tone }, text);
}

/** Links of which one is the present choice; each is `[label, href, isCurrent]`. */
export function choices(label, listed, look = "chips") {
  const one = ([text, href, current]) => h("a", { href, "aria-current": current ? "true" : null }, text);
  return h(`div.${look}`, { role: "group", "aria-label": label }, listed.map(one));
}

/** Puts the focus on what an action has brought about, so that it is seen and read out. */
export function turnTo(element) {
  element.tabIndex = -1;
  element.classList.add("turned-to");
  element.focus();
}
