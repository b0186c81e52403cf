// The dialog that makes a share link, and withdraws those made earlier.
import { address } from "../shell/address.js";
import { get, path, post, remove } from "../shell/api.js";
import { dialog, field, form, select } from "../shell/controls.js";
import { copyField } from "../shell/copying.js";
import { fill, h } from "../shell/dom.js";
import { dateTime } from "../shell/format.js";
import { load } from "../shell/states.js";
import { t } from "./words.js";

const LIFETIME_HOURS = [1, 24, 7 * 24, 30 * 24];

/** The links that still work. `withdrawn` hears of the id of each that is withdrawn here. */
function linkList({ source, outline }, withdrawn) {
  const element = h("div");
  const route = `${source.route}/shares`;
  const withdraw = (id) => async () => {
    await remove(route + path`/${id}`);
    withdrawn(id);
    return list();
  };
  const row = ({ id, expires_at, hide_names }) =>
    h(
      "li.row.spread",
      h("span", t("expires"), " ", dateTime(expires_at, outline.time_zone), hide_names && [" · ", t("names_hidden")]),
      h("button.danger", { type: "button", onclick: () => load(element, withdraw(id)) }, t("withdraw")),
    );
  async function list() {
    const page = { items: [] };
    do {
      const { items, next } = await get(route, { after: page.next });
      Object.assign(page, { items: [...page.items, ...items], next });
    } while (page.next);
    const working = page.items.filter((link) => !link.withdrawn_at);
    return working.length > 0 && h("section.stack", h("h3", t("links")), h("ul.links", working.map(row)));
  }
  return { element, refresh: () => load(element, list) };
}

/** `place` is the query that opens the link at the present move and seat. */
export function offerShare(replay, place) {
  const outcome = h("div");
  let shownId = null;
  const links = linkList(replay, (id) => id === shownId && fill(outcome));
  const { open } = replay.deal;
  const anyClosed = replay.outline.items.some((deal) => deal.deal > 0 && !deal.open);
  const lifetime = (hours) => [hours, hours < 24 ? t("hours", { count: hours }) : t("days", { count: hours / 24 })];
  const make = ({ hours, hide }) =>
    load(outcome, async () => {
      const { id, token, closed_through } = await post(`${replay.source.route}/shares`, {
        expires_in: hours * 3600,
        hide_names: Boolean(hide),
      });
      shownId = id;
      links.refresh();
      const query = place.seq > closed_through ? { ...place, seq: null } : place;
      return copyField(t("link"), new URL(address(["shared", token], query), location.href).href);
    });
  const choices = form(
    make,
    field(t("lifetime"), select(LIFETIME_HOURS.map(lifetime), { name: "hours", value: 7 * 24 })),
    h("label.check", h("input", { type: "checkbox", name: "hide" }), t("hide_names")),
    h("button.primary", t("make_link")),
  );
  // A link on show must be the one that the choices above it describe.
  choices.addEventListener("change", () => fill(outcome));
  links.refresh();
  dialog(
    t("share_title"),
    h("p.muted", t("share_about"), !open && t("share_here")),
    open && h("p.notice.warn", t(anyClosed ? "share_open" : "share_nothing_yet")),
    choices,
    outcome,
    links.element,
  );
}
