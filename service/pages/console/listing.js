// Tables, whole or read a page at a time. A column is `{ head, cell(item), figure }`.
// On a phone each row becomes a card, unless the table is `dense`, as one of figures is.
import { get } from "../shell/api.js";
import { announce, fill, h } from "../shell/dom.js";
import { failure, load } from "../shell/states.js";
import { turnTo } from "./layout.js";
import { t } from "./words.js";
import { learnZones } from "./zones.js";

export const PAGE_SIZE = 50;

// The roles are spelt out because some browsers drop a table's own once CSS lays it out as cards.
function row(item, { columns, tone }) {
  const cell = ({ head, cell: content, figure }, place) => {
    const [tag, role] = place === 0 ? ["th", "rowheader"] : ["td", "cell"];
    return h(
      tag,
      { role, scope: place === 0 ? "row" : null, class: figure && "figure", "data-head": head },
      content(item),
    );
  };
  return h("tr", { role: "row", class: tone?.(item) }, columns.filter(Boolean).map(cell));
}

/** `shape` is `{ label, columns, dense, tone(item) }`. */
export function table(items, shape) {
  const head = ({ head: text, figure }) =>
    h("th", { role: "columnheader", scope: "col", class: figure && "figure" }, text);
  return h(
    "div.scroller",
    { tabindex: shape.dense ? 0 : null, role: "group", "aria-label": shape.label },
    h(
      "table",
      { role: "table", class: shape.dense ? "dense" : "cards", "aria-label": shape.label },
      h("thead", h("tr", { role: "row" }, shape.columns.filter(Boolean).map(head))),
      h(
        "tbody",
        items.map((item) => row(item, shape)),
      ),
    ),
  );
}

/** A `read(after)` over one of the API's lists. It also learns the zones of the items' rooms. */
export function pagesOf(route, query, signal, roomOf = (item) => item.room) {
  return async (after) => {
    const page = await get(route, { limit: PAGE_SIZE, ...query, after }, { signal });
    await learnZones(page.items.map(roomOf));
    return page;
  };
}

/** A `read(after)` over items that are all at hand. */
export function slicesOf(items) {
  return async (after = 0) => {
    const end = after + PAGE_SIZE;
    return { items: items.slice(after, end), next: end < items.length ? end : null };
  };
}

/** A table that begins with the page `first` and reads on when asked; or `shape.none`, if there is nothing. */
export function continued(first, read, shape) {
  if (first.items.length === 0) return shape.none;
  const [shown, trouble] = [table(first.items, shape), h("div.trouble")];
  let { next } = first;
  async function onclick() {
    button.disabled = true;
    try {
      const page = await read(next);
      const rows = page.items.map((item) => row(item, shape));
      shown.querySelector("tbody").append(...rows);
      next = page.next;
      button.hidden = !next;
      fill(trouble);
      announce(t("more_shown", { count: rows.length }));
      if (rows.length) turnTo(rows[0]);
    } catch (error) {
      if (error.name !== "AbortError") fill(trouble, failure(error));
    }
    button.disabled = false;
  }
  const button = h("button.more", { type: "button", hidden: !next, onclick }, t("more"));
  return h("div.stack", shown, trouble, button);
}

/** An element that fills itself with what `produce()` gives, while the rest of the page is already there. */
export function arriving(produce) {
  const element = h("div.stack");
  load(element, produce);
  return element;
}

export function listing(read, shape) {
  return arriving(async () => continued(await read(), read, shape));
}
