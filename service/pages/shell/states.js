// What stands in for content that is on its way, absent or refused. Each says what to do next.
import { Problem } from "./api.js";
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./words.js";

export function loading() {
  return h("div.state.loading", { role: "status" }, h("span.spinner"), t("loading"));
}

export function empty(title, advice, ...actions) {
  return h("div.state", icon("empty"), h("p.state-title", title), advice && h("p", advice), actions);
}

function kindOf(error) {
  if (!(error instanceof Problem)) return "page";
  if (t.has(`problem_${error.status}`)) return error.status;
  return error.status >= 500 || error.status === 429 ? "5xx" : "4xx";
}

/** An error in the reader's language, with the service's own words under it. */
export function failure(error, retry) {
  const kind = kindOf(error);
  if (kind === "page") console.error(error);
  return h(
    "div.state.failure",
    { role: "alert" },
    icon("warning"),
    h("p.state-title", t(`problem_${kind}`)),
    error.message && h("p.detail", error.message),
    h("p", t(`advice_${kind}`)),
    retry && kind !== 410 && h("button", { type: "button", onclick: retry }, t("retry")),
  );
}

const latest = new WeakMap();

/** Fills `element` with what `produce()` gives, by way of the loading and error states. The last call wins. */
export async function load(element, produce) {
  const turn = {};
  latest.set(element, turn);
  fill(element, loading());
  let content;
  try {
    content = await produce();
  } catch (error) {
    if (error.name === "AbortError") return;
    content = failure(error, () => load(element, produce));
  }
  if (latest.get(element) === turn) fill(element, content);
}
